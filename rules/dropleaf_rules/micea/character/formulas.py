"""The sums of making a character and of rolling against it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from dropleaf_plugins.checks import Grade
from dropleaf_rules.micea.numbers import HALVES, up
from dropleaf_rules.micea.tables import Difficulty, Figures, Gift, Pair, Race, Standing
from dropleaf_rules.micea.tables.character import AttributeRow, Influence

PAIR_TOTAL = 20
TRAIT_DICE = "3d6"
SORCERY, SUSPECTED = "sorcery", "suspected_sorcerer"

GiftProblem = Literal["too_many", "unbalanced", "sorcery_pair"]


@dataclass(frozen=True, slots=True)
class Derived:
    """The secondary characteristics. Each asks only for the scores that it needs."""

    score: Callable[[str], int]
    figures: Figures

    @property
    def damage_dice(self) -> int:
        return up(self.score("size") + self.score("strength"), self.figures.damage_divisor)

    @property
    def speed(self) -> int:
        return up(self.score("strength") + self.score("dexterity"), self.figures.speed_divisor)

    @property
    def healing_rate(self) -> int:
        return up(self.score("constitution") + self.score("willpower"), self.figures.healing_divisor)

    @property
    def hp(self) -> int:
        return self.score("size") + self.score("constitution")

    @property
    def unconsciousness(self) -> int:
        return up(self.hp, self.figures.knockout_divisor)

    @property
    def mana(self) -> int:
        return self.score("power")


def attribute_cost(bought: Mapping[str, int], prices: Mapping[str, AttributeRow]) -> int:
    """In whole points."""
    return up(sum(score * prices[attribute].half_points for attribute, score in bought.items()), HALVES)


def with_race(bought: int, attribute: str, race: Race) -> int:
    return max(1, bought + race.change_to(attribute))


def shift_towards(pair: Pair, influence: Influence) -> int:
    return influence.shift_of(pair.name) - influence.shift_of(pair.opposite)


def left_trait(rolled: int, shift: int, points: int, figures: Figures) -> int:
    def clamped(value: int) -> int:
        return max(1, min(PAIR_TOTAL - 1, value))

    return clamped(clamped(rolled + shift) + figures.trait_shift_per_point * points)


def passion(name: str, rolled: int, standing: Standing) -> int:
    kind = name.partition(" ")[0]
    if standing.ties_cut and kind in ("Loyalty", "Love"):
        return 0
    return max(0, rolled + {"Honor": standing.honor, "Loyalty": standing.loyalty, "Love": standing.love}.get(kind, 0))


def initial_level(difficulty: Difficulty, stat: int) -> int:
    return stat - difficulty.below


def unbought_level(difficulty: Difficulty, stat: int) -> int:
    return max(1, up(initial_level(difficulty, stat), 2))


def raising_cost(difficulty: Difficulty, start: int, level: int, figures: Figures) -> int:
    """In half points, as is `skill_cost`."""
    cheap = max(0, min(level, figures.last_cheap_level) - start)
    dear = max(0, level - max(start, figures.last_cheap_level))
    return cheap * difficulty.step + dear * difficulty.dear_step


def skill_cost(difficulty: Difficulty, stat: int, level: int, figures: Figures) -> int:
    return difficulty.to_buy + raising_cost(difficulty, initial_level(difficulty, stat), level, figures)


def gift_problems(advantages: Mapping[str, int], disadvantages: Mapping[str, int]) -> list[GiftProblem]:
    """Each mapping holds values in points, by id."""
    found: dict[GiftProblem, bool] = {
        "too_many": len(advantages) > 1,
        "unbalanced": sum(disadvantages.values()) < sum(advantages.values()),
        "sorcery_pair": (SORCERY in advantages) != (SUSPECTED in disadvantages),
    }
    return [problem for problem, holds in found.items() if holds]


def values_of(levels: Iterable[tuple[str, int]], gifts: Mapping[str, Gift]) -> dict[str, int]:
    return {key: gifts[key].value_at(level) for key, level in levels if key in gifts}


def skill_grade(target: int, face: int) -> Grade:
    return "success" if face == 1 or (face <= target and face != 20) else "failure"


def trait_grade(target: int, face: int) -> Grade:
    return "success" if face < target else "failure"
