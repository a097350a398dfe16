"""The weapon and armour tables."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model, RuleTable

TABLES = Path(__file__).with_name("tables")
Count = Annotated[int, Field(ge=0, le=1000)]
Points = Annotated[int, Field(ge=-1000, le=1000)]
Dollars = Annotated[int, Field(ge=0, le=10_000_000)]
Place = Literal["abdomen", "arm", "leg", "head", "groin", "eye"]
Range = Literal["short", "medium", "long", "far", "extreme", "distant"]
RANGE_FEET: dict[Range, int] = {"short": 30, "medium": 60, "long": 90, "far": 120, "extreme": 360, "distant": 720}
Family = Literal[
    "unarmed",
    "bludgeons",
    "chopping_weapons",
    "daggers",
    "exotic_weapons",
    "heavy_swords",
    "light_swords",
    "staffs_and_polearms",
    "whips_and_flails",
    "bows",
    "crossbows",
    "throwing_weapons",
    "black_powder",
    "shotguns",
    "pistols",
    "rifles",
    "automatic_pistols",
    "automatic_rifles",
    "military_support",
]


class WeaponRow(Model):
    id: str
    name: str
    family: Family = Field(default="bludgeons", description="Its skill. Choose unarmed for claws and teeth.")
    kind: Literal["melee", "missile", "firearm"] = "melee"
    dice: Annotated[int, Field(ge=0, le=100)] = Field(default=1, description="How many d10 of damage.")
    add: Points = 0
    mounted_dice: Annotated[int, Field(ge=0, le=100)] = Field(default=0, description="0: the same as on foot.")
    range: Range = Field(default="short", description="For missiles and firearms.")
    min_feet: Count = 0
    shots: Count = Field(default=0, description="0: it is not loaded.")
    reload: Count = Field(default=0, description="Rounds. 0: it cannot be reloaded.")
    full_auto: bool = False
    rate: Literal["standard", "single", "missile", "dart", "star"] = "standard"
    min_hardiness: Count = 0
    min_height: Count = Field(default=0, description="Inches.")
    two_handed: bool = False
    guard: Points = 0
    guard_against: list[str] = Field(default=[], description="Weapons, families, tags, melee or any.")
    guard_except: list[str] = []
    guard_when: Literal["always", "on_foot", "attacker_on_foot"] = "always"
    parries: list[str] = []
    paired_with: str = ""
    paired_guard: Points = 0
    snatches: list[str] = Field(default=[], description="What it may disarm on a critical.")
    effect: Literal["none", "shock", "strong_shock", "blind"] = "none"
    effect_dice: Annotated[int, Field(ge=0, le=100)] = 0
    fires: str = Field(default="", description="For a launcher: a grenade, or any.")
    tags: list[str] = Field(default=[], description="Such as silver, magic, fire or strength.")
    price: Dollars = Field(default=0, description="Dollars. 0: not for sale.")
    note: str = ""

    @property
    def classes(self) -> set[str]:
        """Every word that a guard, a parry or a modifier can name it by."""
        return {"any", self.id, self.family, self.kind, *self.tags}

    @property
    def feet(self) -> int:
        return RANGE_FEET[self.range]

    @property
    def damage(self) -> str:
        return (f"{self.dice}d10" if self.dice else "") + (f"{self.add:+}" if self.add else "")


class ArmourRow(Model):
    id: str
    name: str
    absorbs: Count = 1
    absorbs_heat: Count = Field(default=0, description="Against heat or light, if more. Heat then never wears it.")
    capacity: Count = 10
    penalty: Count = 0
    price: Dollars = 0
    covers: list[Place] = []


WEAPONS = RuleTable("weapon", WeaponRow, TABLES / "weapons.toml")
ARMOUR = RuleTable("armour", ArmourRow, TABLES / "armour.toml")
