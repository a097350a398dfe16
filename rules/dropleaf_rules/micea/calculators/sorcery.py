"""A sorcerer's limits, and one casting."""

from dropleaf import Model
from dropleaf_rules.micea.book import book
from dropleaf_rules.micea.calculators.building import invalid
from dropleaf_rules.micea.character.formulas import skill_grade
from dropleaf_rules.micea.numbers import D6, D20, AtLeastOne, AtLeastZero
from dropleaf_rules.micea.sorcery import formulas
from dropleaf_rules.micea.tables import figures


def _most_dice(power: int, wanted: int) -> int:
    if wanted > (most := formulas.most_effect_dice(power, figures())):
        raise invalid(f"A POW of {power} allows {most} effect dice at most.")
    return most


class Sorcerer(Model):
    willpower: AtLeastOne
    intelligence: AtLeastOne
    power: AtLeastOne
    skill: AtLeastZero
    spells: list[AtLeastZero] = []


class Limits(Model):
    base_power: int
    max_effect_dice: int
    max_held: int
    held_levels: int
    fits: bool


@book.calculator("micea.sorcery")
def sorcery(args: Sorcerer) -> Limits:
    """A sorcerer's power, and whether some spells can be held at once."""
    most, held = formulas.most_held(args.intelligence, args.skill), sum(map(formulas.levels, args.spells))
    return Limits(
        base_power=formulas.base_power(args.willpower),
        max_effect_dice=_most_dice(args.power, max(args.spells, default=0)),
        max_held=most,
        held_levels=held,
        fits=held <= most,
    )


class CastTerms(Model):
    skill: AtLeastZero
    roll: D20
    mana: AtLeastZero
    power: AtLeastOne
    dice: list[D6] = []
    resisted: bool = False


class Cast(Model):
    success: bool
    mana_spent: int
    mana_left: int
    effect: int


@book.calculator("micea.cast")
def cast(args: CastTerms) -> Cast:
    """What a casting costs, and what it does."""
    _most_dice(args.power, len(args.dice))
    if args.mana < (cost := formulas.levels(len(args.dice))):
        raise invalid(f"That spell needs {cost} mana.")
    success = skill_grade(args.skill, args.roll) == "success"
    spent, effect = (cost, sum(args.dice)) if success else (formulas.FAILURE_COST, 0)
    effect = formulas.resisted(effect) if args.resisted else effect
    return Cast(success=success, mana_spent=spent, mana_left=args.mana - spent, effect=effect)
