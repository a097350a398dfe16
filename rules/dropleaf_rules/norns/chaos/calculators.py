"""Chaos shaping for `dropleaf calc`."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model, Refusal
from dropleaf_rules.norns.book import book
from dropleaf_rules.norns.chaos import formulas
from dropleaf_rules.norns.chaos.tables import POWERS
from dropleaf_rules.norns.numbers import Count, Positive, sanity

SensePoints = Annotated[int, Field(ge=0, le=10_000)]


class Requisites(Model):
    size: Positive
    strength: Positive
    constitution: Positive
    cha: Positive
    appearance: Positive
    dexterity: Positive
    intelligence: Positive
    power: Positive
    level: Annotated[int, Field(ge=0, le=6)] = 0


class ShaperFigures(Model):
    capacity: int
    native_skill_tenths: int
    native_skill: int
    san: int
    max_bound: int
    max_attuned: int
    involuntary_points: int


@book.calculator("norns.shaper")
def shaper(args: Requisites) -> ShaperFigures:
    """A chaos shaper's capacity, native skill and limits."""
    capacity = sum(args.model_dump(exclude={"level"}).values())
    return ShaperFigures(
        capacity=capacity,
        native_skill_tenths=args.power + args.intelligence,
        native_skill=formulas.native_skill(args.power, args.intelligence),
        san=sanity(args.power, args.intelligence),
        max_bound=formulas.most_bound(args.cha),
        max_attuned=formulas.most_attuned(args.cha, args.intelligence),
        involuntary_points=args.level * capacity,
    )


class Attempt(Model):
    capacity: Count
    skill: Count
    dice: Positive
    points: Positive
    struggles_won: Count | None = None
    shapings_made: Count = 0


class Prospect(Model):
    max_points: int
    chance: int
    weeks: int
    bound: bool | None = None
    willed: int | None = None
    wild: int | None = None


@book.calculator("norns.shape")
def shape(args: Attempt) -> Prospect:
    """The limit, chance and time of a shaping, and how much of it comes out as willed."""
    if args.points > (most := formulas.most_points(args.capacity, args.skill, args.dice)):
        raise Refusal(f"{args.dice}d6 of POW can hold {most} points at most.")
    result = Prospect(max_points=most, chance=args.skill + args.capacity - args.points, weeks=args.dice)
    if args.struggles_won is not None:
        if args.struggles_won > args.dice or args.shapings_made > args.struggles_won:
            raise Refusal("There is one struggle for each die, and one shaping roll for each struggle won.")
        result.bound = args.struggles_won == args.dice
        points = args.points * result.bound
        result.willed = formulas.willed_points(points, args.shapings_made, args.dice)
        result.wild = points - result.willed
    return result


class Purchase(Model):
    effect: Literal[
        "weapon",
        "armor",
        "armor_hit_points",
        "ward",
        "structure",
        "portal_locations",
        "portal_safety",
        "load",
        "vehicle_speed",
        "vehicle_hours",
        "knowledge",
        "desire",
        "special",
        "danger_sense",
        "projection",
        "snarl",
        "regeneration",
        "healing",
        "intangibility",
    ]
    points: Count
    distance_m: Count = 0


class Strength(Model):
    count: int
    sides: int
    fixed: int
    hit_chance: int | None = None


@book.calculator("norns.chaos_effect")
def chaos_effect(args: Purchase) -> Strength:
    """What so many points of shaped chaos give."""
    if args.effect == "armor_hit_points":
        gives = formulas.measure(POWERS["armor"], args.points)._replace(sides=1)
    else:
        gives = formulas.measure(POWERS[args.effect], args.points)
    chance = formulas.projection_chance(args.distance_m) if args.effect == "projection" else None
    return Strength(count=gives.dice, sides=gives.sides, fixed=gives.fixed, hit_chance=chance)


class SenseBought(Model):
    sense: str
    points: SensePoints
    extra: SensePoints = 0


class Keenness(Model):
    range_m: int
    detail: int


@book.calculator("norns.chaos_sense")
def chaos_sense(args: SenseBought) -> Keenness:
    """The range and detail of a shaped sense."""
    if (found := formulas.acuity(args.sense, args.points, args.extra)) is None:
        raise Refusal(f'There is no measured sense called "{args.sense[:40]}".', code="invalid")
    if args.points < (row := POWERS[args.sense]).least:
        raise Refusal(f"{row.name} takes at least {row.least} points.")
    return Keenness(range_m=found.range_m, detail=found.detail)
