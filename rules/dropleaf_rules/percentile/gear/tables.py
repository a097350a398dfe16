"""The weapon, armour and shield tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import Field

from dropleaf import Context, Model, Name, RuleTable
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.character.body import BODY
from dropleaf_rules.percentile.numbers import Count

ShieldMaterial = Literal["wood", "metal"]


class WeaponRow(Model):
    id: str
    name: Name
    damage: int = Field(ge=-100, le=100, description="Added to the d10.")
    size: int = Field(default=0, ge=0, le=10, description="With 0, it can neither strike nor parry.")
    reach: int = Field(default=0, ge=0, le=100, description="Added to initiative until the first attack.")
    range_feet: int = Field(default=0, ge=0, le=10_000, description="With 0, it can be neither shot nor thrown.")
    hands: int = Field(default=1, ge=1, le=2)
    price: Count
    burns: bool = Field(default=False, title="It can catch fire")


class ArmourRow(Model):
    id: str
    name: Name
    stops: Count
    price: Count
    days_to_make: int = Field(default=0, ge=0, le=10_000)
    burns: bool = Field(default=False, title="It can catch fire")


class ShieldRow(Model):
    id: str
    name: Name
    material: ShieldMaterial
    parry: int = Field(ge=-100, le=100)
    price: Count
    mending: Count = Field(default=10, description="The price of mending a dent.")


class LightRow(Model):
    id: str
    name: Name
    feet: Count
    price: Count


WEAPONS = book.table(RuleTable("weapon", WeaponRow, Path(__file__).with_name("weapons.toml")))
ARMOUR = book.table(RuleTable("armour", ArmourRow, Path(__file__).with_name("armour.toml")))
SHIELDS = book.table(RuleTable("shield", ShieldRow, Path(__file__).with_name("shields.toml")))
LIGHTS = book.table(RuleTable("light", LightRow, Path(__file__).with_name("lights.toml")))


@dataclass(frozen=True, slots=True)
class ArmourPiece:
    name: str
    armour: ArmourRow
    covers: tuple[str, ...]


def armour_pieces(ctx: Context) -> Mapping[str, ArmourPiece]:
    """Each armour as a whole suit, and as a piece for each location."""
    pieces = {}
    for armour in ARMOUR.at(ctx).values():
        pieces[f"{armour.id}_suit"] = ArmourPiece(f"{armour.name}, full suit", armour, tuple(BODY.at(ctx)))
        for location in BODY.at(ctx).values():
            name = f"{armour.name}, {location.name.lower()}"
            pieces[f"{armour.id}_{location.id}"] = ArmourPiece(name, armour, (location.id,))
    return pieces
