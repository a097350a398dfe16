"""Characteristics and background."""

from typing import Annotated

from pydantic import Field

from dropleaf import Model
from dropleaf_rules.almeta.book import book
from dropleaf_rules.almeta.character import formulas
from dropleaf_rules.almeta.character.person import Person
from dropleaf_rules.almeta.numbers import D10, D100, AtLeastOne, AtLeastZero, Halves, TwoD10, invalid
from dropleaf_rules.almeta.tables import MULTIPLIERS, STATIONS, band, figures


class NativeRoll(Model):
    roll: TwoD10
    modifier: int
    multiplier_roll: D10 | None = None


class Native(Model):
    native: int
    maximum: int | None = None


@book.calculator("almeta.native_ability")
def native_ability(args: NativeRoll) -> Native:
    """A Native value and, for Constitution or Appearance, its Maximum."""
    native = formulas.native(args.roll, args.modifier)
    if args.multiplier_roll is None:
        return Native(native=native)
    halves = band(MULTIPLIERS.rows.values(), args.multiplier_roll).halves
    return Native(native=native, maximum=formulas.maximum(native, halves))


class Multipliers(Model):
    budget_roll: Annotated[int, Field(ge=2, le=12)]
    natives: Annotated[list[AtLeastOne], Field(min_length=1)]
    halves: list[Halves]


class Maximums(Model):
    maximums: list[int]
    budget_halves: int
    halves_left: int


@book.calculator("almeta.maximum_abilities")
def maximum_abilities(args: Multipliers) -> Maximums:
    """The Maximums that a sharing of multipliers gives. Each multiplier is given doubled."""
    budget = formulas.budget_halves(args.budget_roll)
    if len(args.natives) != len(args.halves):
        raise invalid("Give one multiplier for each Native.")
    if (given := sum(args.halves)) > budget:
        raise invalid(f"The multipliers come to {given} halves, and the budget is {budget}.")
    maximums = list(map(formulas.maximum, args.natives, args.halves))
    return Maximums(maximums=maximums, budget_halves=budget, halves_left=budget - given)


class Raising(Model):
    current: AtLeastOne
    maximum: AtLeastOne
    points: Annotated[int, Field(ge=0, le=10**12)]


class Raised(Model):
    current: int
    points_left: int


@book.calculator("almeta.raise_characteristic")
def raise_characteristic(args: Raising) -> Raised:
    """How far some characteristic points raise a Current."""
    cheap = max(0, min(args.points, args.maximum - args.current))
    current, points = args.current + cheap, args.points - cheap
    while (cost := formulas.step_cost(current, args.maximum)) <= points:
        current, points = current + 1, points - cost
    return Raised(current=current, points_left=points)


class Rating(Model):
    rating: AtLeastZero


class Bonus(Model):
    bonus: int


@book.calculator("almeta.bonus")
def bonus(args: Rating) -> Bonus:
    """The bonus that a Current gives."""
    return Bonus(bonus=formulas.bonus(args.rating))


class BackgroundRolls(Model):
    age_roll: D100
    station_roll: D100
    factor_roll: TwoD10
    age_d10: D10 | None = None
    start_at_maximum: bool = False


class Background(Model):
    age: int
    station: int
    coin_multiplier: int
    coin: str
    factor: int
    event_rolls: int
    event_modifier: int


@book.calculator("almeta.background")
def background(args: BackgroundRolls) -> Background:
    """Age, station, the Initial Increase Factor and the special events that are due."""
    if args.age_roll == 100 and args.age_d10 is None:
        raise invalid("An age roll of 100 needs age_d10.")
    age, row = formulas.age(args.age_roll, args.age_d10 or 0), band(STATIONS.rows.values(), args.station_roll)
    return Background(
        age=age,
        station=row.station,
        coin_multiplier=row.coins,
        coin=row.coin,
        factor=formulas.increase_factor(age, row.station, args.factor_roll, at_maximum=args.start_at_maximum),
        event_rolls=formulas.event_rolls(age),
        event_modifier=formulas.event_modifier(age),
    )


class Shares(Model):
    factor: int
    station: int
    characteristic: int
    experience: int
    expertise: int
    wealth: int
    start_at_maximum: bool = False


class Increases(Model):
    cp: int
    cep: int
    cel: int
    expertise_points: int
    coins: int
    coin: str
    unspent: int


@book.calculator("almeta.initial_increases")
def initial_increases(args: Shares) -> Increases:
    """What four shares of the Initial Increase Factor give."""
    stations = {row.station: row for row in STATIONS.rows.values()}
    if args.station not in stations:
        raise invalid(f"The stations are {', '.join(map(str, stations))}.")
    shares = {area: share for area in formulas.AREAS if (share := getattr(args, area))}
    if problem := next(formulas.share_problems(shares, args.factor, at_maximum=args.start_at_maximum), None):
        raise invalid(problem)
    person, station = Person(shares=shares), stations[args.station]
    return Increases(
        cp=person.initial("characteristic"),
        cep=person.cep,
        cel=formulas.cel(person.cep, figures()),
        expertise_points=person.initial("expertise"),
        coins=person.initial("wealth") * station.coins,
        coin=station.coin,
        unspent=args.factor - sum(shares.values()),
    )
