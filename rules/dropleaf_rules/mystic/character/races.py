"""The races, and what each has in each of its forms."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model, Name, Prose, RuleTable
from dropleaf_rules.mystic.character.stats import Form, Stat
from dropleaf_rules.mystic.root import root

Limited = Literal["appearance", "hardiness", "intuition", "prowess", "aptitude"]
Inches = Annotated[int, Field(ge=1, le=1000)]


class Gift(Model):
    text: str  # For an attack, its name.
    forms: list[Form] = ["human", "hybrid", "animal"]
    kinds: list[str] = []  # Empty: every kind.
    when: str | None = None  # A circumstance that the GM toggles.
    bonuses: dict[str, int] = {}  # By the target or tag of a sum.
    attack: str | None = None
    venom: str | None = None
    dark_feet: int = 0
    speed: int = 1
    pack: int = 1
    doubles: list[str] = []  # Tags of damage.
    halves: list[str] = []


class Race(Model):
    id: str
    name: Name
    description: Prose
    up_to: int = Field(default=0, ge=0, le=100, description="The top of its band on d100. 0: it is never rolled.")
    cost: int
    limits: dict[Limited, int] = Field(default={}, description='Changes to the highest stats: {"prowess": 5}.')
    heights: list[Inches] = Field(
        default=[36, 89], min_length=2, max_length=2, description="Least and most, in inches."
    )
    weight: int = Field(default=0, description="Added for each inch, in hundredths of a pound.")
    lifespan: int = Field(default=80, ge=0, description="0: it never ages.")
    brackets: list[int] = Field(default=[], description="The ages at which its stats change.")
    aging: dict[Stat, int] = {}
    dark_feet: int = Field(default=0, ge=0, description="The further of its infravision and its night vision.")
    schooled: bool = True
    long_lived: bool = False
    bonds: int = 0
    poison_protection: int = 0
    language: str | None = None
    free_skill: str | None = None
    kinds: list[str] = []
    gifts: list[Gift] = []

    @property
    def shifts(self) -> bool:
        return self.id.startswith("were_")

    def gifts_in(self, form: Form, kind: str = "") -> list[Gift]:
        kind = kind or next(iter(self.kinds), "")
        return [gift for gift in self.gifts if form in gift.forms and (not gift.kinds or kind in gift.kinds)]


RACES = root.table(RuleTable("race", Race, Path(__file__).with_name("races.toml")))


def race_rolled(races: Mapping[str, Race], roll: int) -> Race:
    """A GM's edits may leave the bands out of order, or short of 100."""
    reached = (race for race in races.values() if roll <= race.up_to)
    return min(reached, key=lambda race: race.up_to, default=races["human"])
