"""The dice, as calculators."""

from dropleaf.dice import ScriptedDice, odds, roll
from dropleaf.engine.model import Model
from dropleaf.tabletop.core import core


class Expression(Model):
    expr: str
    vars: dict[str, int | float | str] = {}


class Faces(Expression):
    faces: list[int]


class Total(Model):
    total: int | float


@core.calculator("dice.roll")
def dice_roll(args: Faces) -> Total:
    """The total of a roll, given the faces that come up."""
    return Total(total=roll(args.expr, ScriptedDice(args.faces), args.vars).total)


class Threshold(Expression):
    at_least: int | float


class Chance(Model):
    numerator: int
    denominator: int


@core.calculator("dice.odds")
def dice_odds(args: Threshold) -> Chance:
    """The exact chance that a roll totals at least some number."""
    chance = odds(args.expr, args.at_least, args.vars)
    return Chance(numerator=chance.numerator, denominator=chance.denominator)
