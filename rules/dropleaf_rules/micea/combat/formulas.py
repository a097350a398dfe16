"""The sums of an exchange of blows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from dropleaf_rules.micea.tables import Armour, Place, WeaponRow

Facing = Literal["front", "rear"]
State = Literal["up", "down", "dead"]
Broken = Literal["none", "attacker", "defender"]


@dataclass(frozen=True, slots=True)
class Layer:
    piece: Armour
    left: int | None  # What it can still absorb; None if armour does not wear.

    @property
    def holds(self) -> int:
        return self.piece.value if self.left is None else min(self.piece.value, self.left)


def dice_count(damage_dice: int, weapon: WeaponRow) -> int:
    return max(0, weapon.dice) if weapon.fixed_dice else max(1, damage_dice + weapon.dice)


def place_of(roll: int, places: Iterable[Place]) -> Place:
    ordered = sorted(places, key=lambda place: place.highest)
    return next((place for place in ordered if roll <= place.highest), ordered[-1])


def slots_struck(location: str, facing: Facing, *, shielded: bool) -> list[str]:
    """From the outside in."""
    return [*(["shield"] if shielded else []), f"{location}_{facing}", location]


def stopped_by(damage: int, layers: Sequence[Layer]) -> list[int]:
    stopped: list[int] = []
    for layer in layers:
        stopped.append(min(layer.holds, damage - sum(stopped)))
    return stopped


def state_at(hp: int, constitution: int) -> State:
    return "dead" if hp <= -constitution else "down" if hp <= 0 else "up"


def risks_knockout(taken: int, threshold: int, hp_left: int) -> bool:
    return taken > threshold and hp_left > 0


def broken_in_parry(attacker: WeaponRow, attack_roll: int, defender: WeaponRow, defence_roll: int) -> Broken:
    if (attacker.metal, defender.metal) == ("bronze", "iron") and attack_roll % 2 == 0:
        return "attacker"
    if (attacker.metal, defender.metal) == ("iron", "bronze") and defence_roll % 2 == 0:
        return "defender"
    return "none"
