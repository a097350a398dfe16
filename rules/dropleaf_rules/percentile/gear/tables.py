"""The weapon, armour and shield tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from dropleaf import Model, RuleTable
from dropleaf_rules.percentile.character.body import BODY

ShieldMaterial = Literal["wood", "metal"]


class WeaponRow(Model):
    id: str
    name: str
    damage: int
    size: int = 0  # 0: it can neither strike nor parry.
    reach: int = 0
    range_feet: int = 0  # 0: it can be neither shot nor thrown.
    hands: int = 1
    price: int


class ArmourRow(Model):
    id: str
    name: str
    stops: int
    price: int
    days_to_make: int = 0


class ShieldRow(Model):
    id: str
    name: str
    material: ShieldMaterial
    parry: int
    price: int


WEAPONS = RuleTable("weapon", WeaponRow, Path(__file__).with_name("weapons.toml"))
ARMOUR = RuleTable("armour", ArmourRow, Path(__file__).with_name("armour.toml"))
SHIELDS = RuleTable("shield", ShieldRow, Path(__file__).with_name("shields.toml"))


@dataclass(frozen=True, slots=True)
class ArmourPiece:
    name: str
    armour: ArmourRow
    covers: tuple[str, ...]


@cache
def armour_pieces() -> Mapping[str, ArmourPiece]:
    """Each armour as a whole suit, and as a piece for each location."""
    pieces = {}
    for armour in ARMOUR.rows.values():
        pieces[f"{armour.id}_suit"] = ArmourPiece(f"{armour.name}, full suit", armour, tuple(BODY.rows))
        for location in BODY.rows.values():
            name = f"{armour.name}, {location.name.lower()}"
            pieces[f"{armour.id}_{location.id}"] = ArmourPiece(name, armour, (location.id,))
    return pieces
