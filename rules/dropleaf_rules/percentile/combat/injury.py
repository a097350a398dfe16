"""What damage amounts to, and how it mends."""

from typing import Literal

from dropleaf import Model
from dropleaf_rules.percentile.figures import Figures
from dropleaf_rules.percentile.numbers import up

Wound = Literal["unhurt", "scratch", "light", "severe", "dying", "dead"]


HEALER_DICE = {"success": 1, "critical": 2}  # How many d10 a Healer roll restores.


class Injury(Model):
    hp: int
    wound: Wound
    rounds_to_live: int
    unconscious: bool


def injury(stamina: int, damage: int, temporary: int = 0) -> Injury:
    hp, wound = stamina - damage, _wound(stamina, damage)
    return Injury(
        hp=hp,
        wound=wound,
        rounds_to_live=stamina + hp if wound == "dying" else 0,
        unconscious=temporary > max(0, hp),
    )


def _wound(stamina: int, damage: int) -> Wound:
    if damage >= 2 * stamina:
        return "dead"
    if damage >= stamina:
        return "dying"
    if damage <= 0:
        return "unhurt"
    if damage <= up(stamina, 10):
        return "scratch"
    return "light" if damage <= up(stamina, 2) else "severe"


def wound_penalty(wound: Wound, rules: Figures) -> int:
    if wound in ("dying", "dead"):
        return rules.dying_modifier
    return {"light": rules.light_wound_modifier, "severe": rules.severe_wound_modifier}.get(wound, 0)


def stun_rounds(stamina: int, will: int, roll: int) -> int:
    return max(1, roll - up(stamina + will, 20))


def recovery(stamina: int) -> int:
    """Hit points in a day, and temporary damage in an hour of rest."""
    return up(stamina, 10)
