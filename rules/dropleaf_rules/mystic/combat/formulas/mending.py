"""Treatment, regeneration and healing with time."""

from collections.abc import Collection
from typing import Literal

Remedy = Literal["none", "first_aid", "set_bone", "emt", "physician"]
REMEDIES: dict[Remedy, int] = {"none": 0, "first_aid": 1, "set_bone": 2, "emt": 2, "physician": 3}
FRESH_MINUTES = 10


def remedy_points(remedy: Remedy, minutes_since: float, *, already_treated: bool) -> int:
    too_late = remedy in ("emt", "physician") and minutes_since > FRESH_MINUTES
    return 0 if too_late or (already_treated and remedy != "set_bone") else REMEDIES[remedy]


def may_regenerate(*, below_zero: bool, burned: bool) -> bool:
    return not (burned and below_zero)


def healing_rate(knacks: Collection[str], *, care: bool) -> tuple[int, int]:
    """So many points, every so many hours, before `slowness` divides it."""
    if "hyper_metabolism" in knacks or "lycanthrope" in knacks:
        return 1, 1
    doublings = care + ("fast_metabolism" in knacks) + (care and "ageless" in knacks)
    return 1 << doublings, 24


def slowness(knacks: Collection[str]) -> int:
    return 2 if "slow_healer" in knacks else 1
