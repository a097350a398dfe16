"""Falls and poison."""

from typing import Annotated

from pydantic import Field

from dropleaf import Model, Refusal
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.hazards.formulas import Surface, fall_dice, poison_in, poison_so_far
from dropleaf_rules.percentile.numbers import D10, Count, Percent


class FallTerms(Model):
    feet: Count
    surface: Surface = "ground"
    dice: list[D10] = []
    reduction_dice: list[D10] = []


class FallResult(Model):
    dice_count: int
    reduction_count: int
    damage: int
    temporary: bool


@book.calculator("percentile.fall")
def fall(args: FallTerms) -> FallResult:
    """How many dice a fall takes, and what they come to."""
    dice, fewer = fall_dice(args.feet, args.surface, figures())
    if (len(args.dice), len(args.reduction_dice)) not in ((0, 0), (dice, fewer)):
        raise Refusal(f"This fall takes {dice} dice and {fewer} reduction_dice.", code="invalid")
    damage = max(0, sum(args.dice) - sum(args.reduction_dice))
    return FallResult(dice_count=dice, reduction_count=fewer, damage=damage, temporary=args.surface == "water")


class PoisonTerms(Model):
    damage: Percent
    duration: Annotated[int, Field(ge=1)]
    segment: Annotated[int, Field(ge=1)]


class PoisonResult(Model):
    total: int
    this_segment: int


@book.calculator("percentile.poison")
def poison(args: PoisonTerms) -> PoisonResult:
    """What a poison has done by one segment of its duration."""
    if args.segment > args.duration:
        raise Refusal(f"The segment must be from 1 to {args.duration}.", code="invalid")
    terms = args.damage, args.duration, args.segment
    return PoisonResult(total=poison_so_far(*terms), this_segment=poison_in(*terms))
