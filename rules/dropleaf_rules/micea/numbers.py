"""The book's rounding and fractions, and the ranges of its figures."""

from typing import Annotated

from pydantic import Field

from dropleaf import Modifier

HALVES, QUARTERS = 2, 4
_FEET_PER_METRE = 3.28084

AtLeastZero = Annotated[int, Field(ge=0)]
AtLeastOne = Annotated[int, Field(ge=1)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]
Change = Annotated[int, Field(ge=-100, le=100)]
D6 = Annotated[int, Field(ge=1, le=6)]
D20 = Annotated[int, Field(ge=1, le=20)]


def up(amount: int, divisor: int) -> int:
    return -(-amount // divisor)


def points(half_points: int) -> str:
    return f"{half_points // HALVES if half_points % HALVES == 0 else half_points / HALVES:,} CP"


def feet(metres: int) -> int:
    return round(metres * _FEET_PER_METRE)


def line(label: str, amount: int, rule: str | None = None) -> Modifier:
    """`rule` is the heading of the book's section; a stand-in has none."""
    return Modifier(label=label, amount=amount, rule=rule, fixed=amount != 0)
