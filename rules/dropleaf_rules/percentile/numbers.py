"""The book's rounding, and the ranges of the figures that calculators take."""

from typing import Annotated

from pydantic import Field

from dropleaf import Modifier

BEST = 100

Percent = Annotated[int, Field(ge=1, le=BEST)]
D10 = Annotated[int, Field(ge=1, le=10)]
Count = Annotated[int, Field(ge=0)]


def up(amount: int, divisor: int) -> int:
    return -(-amount // divisor)


def line(label: str, amount: int, rule: str, *, fixed: bool = True) -> Modifier:
    """`rule` is the heading of the book's section."""
    return Modifier(label=label, amount=amount, rule=rule, fixed=fixed and amount != 0)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")
