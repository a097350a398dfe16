"""The sums of sorcery."""

from dropleaf_rules.micea.numbers import up
from dropleaf_rules.micea.tables import Figures

FAILURE_COST = 1


def base_power(willpower: int) -> int:
    return up(willpower, 2)


def most_effect_dice(power: int, figures: Figures) -> int:
    return up(power, figures.effect_dice_divisor)


def most_held(intelligence: int, best_skill: int) -> int:
    return up(intelligence + best_skill, 2)


def levels(effect_dice: int) -> int:
    """What a spell takes up when held, and costs in mana."""
    return 1 + effect_dice


def resisted(effect: int) -> int:
    return up(effect, 2)
