"""What chaos can be shaped into, and our stand-in figures. The GM can edit both."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Context, Model, Name, Prose, RuleTable
from dropleaf_rules.norns.chaos.plugin import plugin

_HERE = Path(__file__).parent

SENSES = "Senses"
Basis = Literal["strength", "constitution", "size", "dexterity", "intelligence"]
FORCES = {"kinetic": "Kinetic", "electrical": "Electrical", "radiative": "Radiative"}
# Each with its force, and the kind of harm that it does.
IDENTITIES = {
    "fire": ("Red fire", "radiative", "fire"),
    "spirit": ("Violet-white spirit", "radiative", "dissolution"),
    "liquid": ("Green liquid", "electrical", "electromagnetism"),
    "air": ("Blue air", "electrical", "lightning"),
    "crystal": ("Black crystal", "kinetic", "cold"),
    "earth": ("Brown earth", "kinetic", "impact"),
}


class PowerRow(Model):
    id: str
    name: Name
    group: Name = "Things"
    basis: Basis | None = Field(default=None, description="The characteristic that it is built on.")
    block: Annotated[int, Field(ge=0, le=1000, description="Points for each step. 0: it has no dice.")] = 10
    count: Annotated[int, Field(ge=1, le=10, description="Dice for each step.")] = 1
    sides: Annotated[int, Field(ge=1, le=100, description="1 for a plain number.")] = 6
    least: Annotated[int, Field(ge=0, le=1000, description="The fewest points that work, if more than a step.")] = 0
    unit: Annotated[Prose, Field(max_length=80, description="Follows the dice.")] = ""
    text: Annotated[Prose, Field(max_length=200)] = ""
    finds: bool = Field(default=False, description="A sense that finds creatures, and the way, in the dark.")
    natural: bool = Field(default=True, description="A sense that the world supplies, so that it works passively.")
    reach_m: Annotated[int, Field(ge=0, le=10_000, description="For a sense whose points give no range.")] = 0

    @property
    def price(self) -> int:
        return max(1, self.block, self.least)


class StandIn(Model):
    id: str
    name: Name
    value: Annotated[int, Field(ge=0, le=1000)]


POWERS = plugin.table(RuleTable("chaos power", PowerRow, _HERE / "powers.toml"))
FIGURES = plugin.table(RuleTable("stand-in chaos figure", StandIn, _HERE / "figures.toml"))


def stand_in(ctx: Context, figure: str) -> int:
    return FIGURES.at(ctx)[figure].value
