"""The book's rounding and units, and the ranges of its figures."""

from typing import Annotated

from pydantic import Field

from dropleaf import Modifier, Refusal

COPPERS = {"CC": 1, "SC": 10, "GC": 100}
_FEET_PER_METRE = 3.28084

AtLeastZero = Annotated[int, Field(ge=0)]
AtLeastOne = Annotated[int, Field(ge=1)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Small = Annotated[int, Field(ge=1, le=1000)]
Level = Annotated[int, Field(ge=0, le=1000)]
Change = Annotated[int, Field(ge=-100, le=100)]
Halves = Annotated[int, Field(ge=3, le=8)]
D10 = Annotated[int, Field(ge=1, le=10)]
D100 = Annotated[int, Field(ge=1, le=100)]
TwoD10 = Annotated[int, Field(ge=2, le=20)]


def up(amount: int, divisor: int) -> int:
    return -(-amount // divisor)


def half_towards_zero(amount: int) -> int:
    return amount // 2 if amount >= 0 else up(amount, 2)


def feet(metres: int) -> int:
    return round(metres * _FEET_PER_METRE)


def times(halves: int) -> str:
    return f"×{halves / 2:g}"


def line(label: str, amount: int, rule: str | None = None) -> Modifier:
    """`rule` is the book's section; a stand-in has none."""
    return Modifier(label=label, amount=amount, rule=rule, fixed=True)


def invalid(message: str) -> Refusal:
    return Refusal(message, code="invalid")
