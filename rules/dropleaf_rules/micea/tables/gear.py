"""Weapons, armour and goods, and where blows land."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model, Name, Prose
from dropleaf_rules.micea.numbers import D20, QUARTERS, Change, Count, Positive
from dropleaf_rules.micea.tables.figures import editable

Slot = Literal["head", "shoulders", "chest", "chest_front", "chest_rear", "arms", "hips", "legs", "shield"]


class Priced(Model):
    id: str
    name: Name
    guilders: Annotated[float, Field(ge=0, le=1_000_000, multiple_of=1 / QUARTERS)] | None = Field(
        default=None, description="To the quarter. Empty: not for sale."
    )

    @property
    def price(self) -> int | None:
        """In quarter guilders."""
        return None if self.guilders is None else round(self.guilders * QUARTERS)


class WeaponRow(Priced):
    dice: Annotated[int, Field(ge=-20, le=20)] = Field(description="Added to the wielder's Damage dice.")
    fixed_dice: bool = Field(default=False, description="Its dice replace the wielder's.")
    per_die: Change = 0
    speed: Change = 0
    metal: Literal["bronze", "iron"] | None = None
    skills: list[str] = Field(min_length=1, description="Ids, separated by commas. The wielder's best counts.")
    range_m: Count = Field(default=0, title="Range in metres", description="0 for a hand weapon.")
    hands: int = Field(default=1, ge=1, le=2)
    shots: Count = Field(default=0, description="With a range and no shots, it is thrown.")
    reload_rounds: Count = 0
    ammunition: str | None = None
    fastdraw: str | None = Field(default=None, description="The id of the skill that draws it for free.")
    speedload: str | None = Field(default=None, description="The id of the skill that reloads it for free.")
    special: Literal["entangles", "burns", "must_be_readied", "needs_quiver"] | None = None


class Armour(Priced):
    value: Count
    max_damage: Count
    quarters: Change = Field(description="The change to Speed, in quarters.")
    slot: Slot
    blinkered: bool = Field(default=False, description="The wearer has no peripheral vision.")


class Good(Priced):
    bundle: Positive = Field(default=1, description="How many the price buys.")
    group: Name = "Goods"
    light_m: Count = Field(default=0, title="Light in metres", description="While it is held.")
    detail: Prose | None = None


class Place(Model):
    id: str
    name: Name
    highest: D20


WEAPONS = editable("weapon", WeaponRow, "weapons")
ARMOUR = editable("armour", Armour, "armour")
GOODS = editable("good", Good, "goods")
LOCATIONS = editable("hit location", Place, "locations")
