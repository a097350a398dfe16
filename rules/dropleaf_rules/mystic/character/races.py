"""The races, and what each has in each of its forms."""

from pathlib import Path
from typing import Literal

from dropleaf import Model, RuleTable
from dropleaf_rules.mystic.character.stats import Form, Stat

Limited = Literal["appearance", "hardiness", "intuition", "prowess", "aptitude"]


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
    name: str
    description: str
    up_to: int = 0  # 0: it can be chosen, but not rolled.
    cost: int
    limits: dict[Limited, int] = {}
    heights: list[int] = [36, 89]
    weight: int = 0  # Hundredths of a pound for each inch.
    lifespan: int = 80  # 0: it never ages.
    brackets: list[int] = []
    aging: dict[Stat, int] = {}
    dark_feet: int = 0  # The further of its infravision and its night vision.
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


RACES = RuleTable("race", Race, Path(__file__).with_name("races.toml"))


def race_rolled(roll: int) -> Race:
    return next(race for race in RACES.rows.values() if roll <= race.up_to)
