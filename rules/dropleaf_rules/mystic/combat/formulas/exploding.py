"""Throwing a grenade, and what a blast does."""

from collections.abc import Sequence
from typing import Literal

from dropleaf_rules.mystic.combat.weapons import ChargeRow

Klutz = Literal["pin_in", "dud", "in_hand"]


def throwing_knack(intuition: int, throwing_rank: int) -> int:
    """What is added to Prowess."""
    return max(intuition, 10 * throwing_rank)


def throwing_range(hardiness: int, throwing_rank: int) -> int:
    return 50 + max(0, hardiness - 10) + throwing_rank


def klutz(roll: int) -> Klutz:
    return "pin_in" if roll <= 50 else "dud" if roll <= 75 else "in_hand"


def blast_damage(charge: ChargeRow, faces: Sequence[int]) -> tuple[int, int]:
    """All of the damage, and the part of it that is heat."""
    damage = max(0, sum(faces) + charge.add)
    return damage, {"none": 0, "all": damage, "last_die": min(damage, sum(faces[-1:]))}[charge.heat]
