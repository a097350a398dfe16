"""Exact arithmetic, and the limits on the numbers that it gives."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from dropleaf.dice import errors
from dropleaf.dice.errors import DiceError
from dropleaf.dice.syntax import Exact

FATE_FACES = (-1, 1)


def round_half_up(value: Exact) -> int:
    return (2 * value + 1) // 2


def invert(value: Exact) -> Fraction:
    if value == 0:
        raise DiceError(errors.DIVISION_BY_ZERO)
    return Fraction(1, value)


OPERATIONS: dict[str, Callable[[Sequence[Exact]], Exact]] = {
    "+": sum,
    "*": math.prod,
    "min": min,
    "max": max,
    "negate": lambda values: -values[0],
    "invert": lambda values: invert(values[0]),
    "floor": lambda values: math.floor(values[0]),
    "ceil": lambda values: math.ceil(values[0]),
    "round": lambda values: round_half_up(values[0]),
    "abs": lambda values: max(values[0], -values[0]),
}


def dice_count(value: Exact) -> int:
    count = round_half_up(value)
    if not 0 <= count <= errors.MAX_FACES:
        raise DiceError(errors.BAD_COUNT)
    return count


def face_range(sides: Exact) -> tuple[int, int]:
    highest = round_half_up(sides)
    if not 1 <= highest <= errors.MAX_SIDES:
        raise DiceError(errors.BAD_SIDES)
    return 1, highest


def check_total(total: Exact) -> None:
    if not -errors.MAX_TOTAL <= total <= errors.MAX_TOTAL:
        raise DiceError(errors.TOO_LARGE)


def show(total: Exact) -> str:
    """The total with at most two decimals."""
    if total.denominator == 1:
        return str(total)
    hundredths = round_half_up(max(total, -total) * 100)
    sign = "-" if total < 0 and hundredths else ""
    return f"{sign}{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip(".")
