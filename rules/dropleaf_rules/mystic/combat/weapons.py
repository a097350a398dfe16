"""The tables of weapons, armour, shields, explosives and supplies."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from dropleaf import Model, Name, Prose, RuleTable
from dropleaf_plugins.inventory import Ware

TABLES = Path(__file__).with_name("tables")
Count = Annotated[int, Field(ge=0, le=1000)]
Points = Annotated[int, Field(ge=-1000, le=1000)]
Words = Annotated[Prose, Field(max_length=200)]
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
    name: Name
    family: Family = Field(default="bludgeons", description="Its skill. Choose unarmed for claws and teeth.")
    kind: Literal["melee", "missile", "firearm"] = "melee"
    dice: Annotated[int, Field(ge=0, le=100)] = Field(default=1, description="How many d10 of damage.")
    add: Points = 0
    mounted_dice: Annotated[int, Field(ge=0, le=100)] = Field(default=0, description="0: the same as on foot.")
    range: Range = Field(default="short", description="For missiles and firearms.")
    min_feet: Count = 0
    shots: Count = Field(default=0, description="0: it is not loaded.")
    reload: Count = Field(default=0, description="Rounds. 0: it cannot be reloaded.")
    missile: Words = Field(default="", description="If it is neither loaded nor thrown: the supply that it shoots.")
    full_auto: bool = False
    rate: Literal["standard", "single", "missile", "dart", "star"] = Field(
        default="standard", description="How skill adds attacks. Standard: a second at rank 20. Single: never."
    )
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
    note: Words = ""

    def is_one_of(self, words: list[str]) -> bool:
        return any(word in ("any", self.id, self.family, self.kind) or word in self.tags for word in words)

    @property
    def feet(self) -> int:
        return RANGE_FEET[self.range]

    @property
    def hands(self) -> int:
        return 0 if self.family == "unarmed" else 1 + self.two_handed

    @property
    def ammunition(self) -> str:
        """The supply that reloads it. A grenade launcher uses grenades instead."""
        return "" if self.fires == "any" else f"{self.family}_ammunition"

    @property
    def is_thrown(self) -> bool:
        return self.kind == "missile" and self.hands > 0 and not (self.shots or self.missile or "returns" in self.tags)

    @property
    def summary(self) -> str:
        damage = "Fires a grenade" if self.fires else _damage(self.dice, self.add)
        return damage if self.kind == "melee" else f"{damage}, {self.feet} ft"

    @cached_property
    def ware(self) -> Ware:
        detail = f"{self.summary}. {self.note}" if self.note else self.summary
        return Ware(self.id, self.name, self.family.replace("_", " ").capitalize(), "wield", detail, _cents(self.price))


class ArmourRow(Model):
    id: str
    name: Name
    absorbs: Count = 1
    absorbs_heat: Count = Field(default=0, description="Against heat or light, if more. Heat then never wears it.")
    capacity: Count = 10
    penalty: Count = 0
    price: Dollars = 0
    covers: list[Place] = []

    @cached_property
    def ware(self) -> Ware:
        detail = f"Absorbs {self.absorbs}, penalty {self.penalty}. Covers: {', '.join(self.covers) or 'nothing'}"
        return Ware(self.id, self.name, "Armour", "wear", detail, self.price * 100)


class ShieldRow(Model):
    id: str
    name: Name
    kind: Literal["normal", "lexan"] = "normal"
    bash: Words = Field(default="shield_bash", description="The weapon that it counts as.")
    price: Dollars = 0

    @cached_property
    def ware(self) -> Ware:
        return Ware(self.id, self.name, "Shields", "wield", "+10 to one save a round", _cents(self.price))


class ChargeRow(Model):
    id: str
    name: Name
    grenade: bool = Field(default=True, description="It is thrown, rather than set.")
    dice: Annotated[int, Field(ge=0, le=50)] = 0
    add: Points = 0
    radius: Count = Field(default=10, description="Feet.")
    heat: Literal["none", "all", "last_die"] = "none"
    effects: list[Literal["obscured", "gassed", "knockout_save"]] = []
    by_the_unit: bool = Field(default=False, description="More of it multiplies the dice and the radius.")
    price: Dollars = 0

    @property
    def summary(self) -> str:
        return f"{_damage(self.dice, self.add)}, {self.radius} ft around"

    @cached_property
    def ware(self) -> Ware:
        group = "Grenades" if self.grenade else "Explosives"
        return Ware(self.id, self.name, group, "carry", self.summary, _cents(self.price), stacks=True)


class SupplyRow(Model):
    id: str
    name: Name
    detail: Words = ""
    worn: bool = False
    bundle: Annotated[int, Field(ge=1, le=1000)] = Field(default=1, description="How many the price buys.")
    price: Dollars = 0

    @cached_property
    def ware(self) -> Ware:
        use: Literal["wear", "carry"] = "wear" if self.worn else "carry"
        detail, price = self.detail or None, _cents(self.price)
        return Ware(self.id, self.name, "Supplies", use, detail, price, stacks=not self.worn, bundle=self.bundle)


class RolledRow(Model):
    id: str
    name: Name
    up_to: Annotated[int, Field(ge=0, le=100)] = Field(default=100, description="The highest roll that gives it.")


R = TypeVar("R", bound=RolledRow)


def row_rolled(rows: Iterable[R], roll: int) -> R | None:
    """None if the GM's edits have left that roll with no row."""
    return min((row for row in rows if roll <= row.up_to), key=lambda row: row.up_to, default=None)


def _damage(dice: int, add: int) -> str:
    return (f"{dice}d10" if dice else "") + (f"{add:+}" if add else "") or "No damage"


def _cents(dollars: int) -> int | None:
    return dollars * 100 or None


WEAPONS = RuleTable("weapon", WeaponRow, TABLES / "weapons.toml")
ARMOUR = RuleTable("armour", ArmourRow, TABLES / "armour.toml")
SHIELDS = RuleTable("shield", ShieldRow, TABLES / "shields.toml")
CHARGES = RuleTable("explosive", ChargeRow, TABLES / "charges.toml")
SUPPLIES = RuleTable("combat supply", SupplyRow, TABLES / "supplies.toml")
