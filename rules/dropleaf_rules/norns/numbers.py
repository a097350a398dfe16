"""Kinds of number, and the sums that the whole book shares."""

from typing import Annotated

from pydantic import Field

from dropleaf import Modifier

BEST_SKILL = 500
CM_PER_FOOT = 30.48

Count = Annotated[int, Field(ge=0, le=10**12)]
Positive = Annotated[int, Field(ge=1, le=10**12)]
Face = Annotated[int, Field(ge=1, le=100)]
Percent = Annotated[int, Field(ge=0, le=BEST_SKILL)]
Score = Annotated[int, Field(ge=1, le=200)]


def up(amount: int, per: int) -> int:
    """Divides, rounding up."""
    return -(-amount // per)


def line(label: str, amount: int, rule: str | None = None) -> Modifier:
    """A line of a sum that cannot be unticked."""
    return Modifier(label=label, amount=amount, rule=rule, fixed=True)


def hit_points(constitution: int, size: int) -> int:
    return up(constitution + size, 2)


def sanity(power: int, intelligence: int) -> int:
    return (power + intelligence) * 5 // 3


def feet_in(centimetres: int) -> int:
    return round(centimetres / CM_PER_FOOT)
