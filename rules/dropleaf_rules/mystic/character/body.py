"""Height, build, and the limits that they and a race put on stats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import get_args

from dropleaf import Refusal
from dropleaf_rules.mystic.character.races import Limited, Race
from dropleaf_rules.mystic.character.stats import STATS, Form, Frame, Physique

LIMITED: tuple[Limited, ...] = get_args(Limited)
PER_POINT = 5  # HTK or capacity, for one construction point.


@dataclass(frozen=True, slots=True)
class Height:
    id: str
    least: int
    usual: int
    points: int
    unarmed: int = 0
    prowess: int = 0
    clothes: int = 0  # Percent on the price.


@dataclass(frozen=True, slots=True)
class Shape:
    name: str
    male: int  # Hundredths of a pound for each inch.
    female: int
    points: int
    unarmed: int = 0
    raises: Mapping[str, int] = field(default_factory=dict)
    caps: Mapping[str, int] = field(default_factory=dict)


HEIGHTS = {
    height.id: height
    for height in (
        Height("little", 0, 44, 3, unarmed=-3, clothes=-10),
        Height("small", 48, 56, 1, unarmed=-1, prowess=1),
        Height("average", 60, 68, 0),
        Height("tall", 73, 75, 1, clothes=10),
        Height("towering", 78, 80, 3, unarmed=1, prowess=-3, clothes=30),
    )
}
SHAPES: dict[Physique, Shape] = {
    "obese": Shape("Obese", 375, 325, 3, caps={"appearance": 15, "prowess": 10}),
    "pot_bellied": Shape("Pot-bellied", 325, 275, 2, caps={"appearance": 20, "prowess": 15}),
    "husky": Shape("Husky", 300, 225, 1, caps={"appearance": 25, "prowess": 20}),
    "average": Shape("Average", 275, 200, 0),
    "athletic": Shape("Athletic", 250, 175, -1, raises={"prowess": 3, "hardiness": 3}),
    "underweight": Shape("Underweight", 225, 125, 2, unarmed=-1),
}


def height_class(inches: int) -> Height:
    return next(height for height in reversed(HEIGHTS.values()) if inches >= height.least)


def nearest_height(race: Race, inches: int) -> int:
    return max(race.heights[0], min(race.heights[1], inches))


def height_objection(race: Race, inches: int) -> str | None:
    fits = nearest_height(race, inches) == inches
    return None if fits else f"A {race.name} is from {race.heights[0]} to {race.heights[1]} inches tall."


def weight_lb(race: Race, inches: int, physique: Physique, frame: Frame, *, dense: bool) -> int:
    shape = SHAPES[physique]
    return (inches * ((shape.male if frame == "male" else shape.female) + race.weight + 25 * dense) + 50) // 100


def lift_lb(hardiness: int) -> int:
    return 10 * hardiness


def pack_lb(race: Race, form: Form, hardiness: int) -> int:
    return 5 * hardiness * prod(gift.pack for gift in race.gifts_in(form))


def potential_objection(superior: Sequence[Limited], inferior: Sequence[Limited], race: Race) -> str | None:
    for name in dict.fromkeys(inferior):
        if name in superior:
            return f"{STATS[name]} cannot have both superior and inferior potential."
        if 25 + min(0, race.limits.get(name, 0)) - 5 * inferior.count(name) < 5:
            return f"Inferior Potential cannot take the maximum of {STATS[name]} below 5."
    return None


def stat_limits(
    race: Race,
    height: Height,
    physique: Physique,
    *,
    ambidextrous: bool = False,
    superior: Sequence[Limited] = (),
    inferior: Sequence[Limited] = (),
) -> dict[Limited, tuple[int, int]]:
    """Superior potential counts only in play, so leave it out at creation."""
    shape, limits = SHAPES[physique], {}
    for name in LIMITED:
        racial = race.limits.get(name, 0)
        racial = min(0, racial) if name in inferior else racial
        most = 25 + racial + 5 * (superior.count(name) - inferior.count(name)) + shape.raises.get(name, 0)
        if name == "prowess":
            most += ambidextrous + height.prowess
        limits[name] = (max(racial, 0 if name == "aptitude" else 3), max(5, min(most, shape.caps.get(name, most))))
    return limits


def refuse_if(objection: str | None) -> None:
    if objection:
        raise Refusal(objection, code="invalid")
