"""The sums of falls and poison."""

from typing import Literal

from dropleaf_rules.percentile.figures import Figures
from dropleaf_rules.percentile.numbers import up

Surface = Literal["ground", "water", "breaking"]


def fall_dice(feet: int, surface: Surface, rules: Figures) -> tuple[int, int]:
    """How many d10 the fall does, and how many are taken off for something that breaks it."""
    dice = max(0, feet - rules.feet_that_water_cancels * (surface == "water")) // 10
    return dice, up(dice, 2) if surface == "breaking" else 0


def poison_so_far(damage: int, duration: int, segment: int) -> int:
    return damage * segment // duration


def poison_in(damage: int, duration: int, segment: int) -> int:
    return poison_so_far(damage, duration, segment) - poison_so_far(damage, duration, segment - 1)
