"""Attributes, races, clans, traits and skills."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from dropleaf import Model, Name, Prose
from dropleaf_rules.micea.numbers import Change, Count
from dropleaf_rules.micea.tables.figures import editable

AttributeId = Literal["strength", "constitution", "dexterity", "size", "intelligence", "willpower", "power"]
_GROUP_ATTRIBUTES = {"Physical": "dexterity", "Mental": "intelligence", "Sorcerous": "willpower"}


def _shift(text: str) -> str:
    if not re.fullmatch(r".{1,80} [+-][0-9]{1,2}", text):
        raise ValueError('must each be a trait and a change, such as "pious +2"')
    return text


def _passion(text: str) -> str:
    if not re.fullmatch(r".{1,60} [1-9]d[1-9][0-9]?([+-][0-9]{1,2})?", text):
        raise ValueError('must each be a name and a roll, such as "Honor 2d6+3"')
    return text


class AttributeRow(Model):
    id: str
    name: Name
    short: Name
    half_points: Count


class Influence(Model):
    """What shifts personality traits: a race or a religion."""

    id: str
    name: Name
    shifts: list[Annotated[Prose, AfterValidator(_shift)]] = Field(description='Such as "pious +2, cruel -1".')

    def shift_of(self, trait: str) -> int:
        parts = (shift.rpartition(" ") for shift in self.shifts)
        return sum(int(amount) for name, _, amount in parts if name.casefold() == trait.casefold())


class Race(Influence):
    plural: Name
    kind: Name
    language: str = Field(description="The id of the skill that it speaks from birth.")
    strength: Change = 0
    constitution: Change = 0
    dexterity: Change = 0
    size: Change = 0
    intelligence: Change = 0
    willpower: Change = 0
    power: Change = 0
    passions: list[Annotated[Prose, AfterValidator(_passion)]] = Field(description='Such as "Honor 2d6+3".')

    def change_to(self, attribute: str) -> int:
        return int(getattr(self, attribute, 0))

    def passion_dice(self) -> dict[str, str]:
        return {name: dice for name, _, dice in (passion.rpartition(" ") for passion in self.passions)}


class Pair(Model):
    id: str
    name: Name
    opposite: Name


class Clan(Model):
    id: str
    name: Name
    cost: Change
    note: Prose = ""


class Standing(Clan):
    honor: Change = 0
    loyalty: Change = 0
    love: Change = 0
    ties_cut: bool = Field(default=False, description="Loyalty and Love are 0.")


class Difficulty(Model):
    id: str
    name: Name
    to_buy: Count = Field(description="In half points, as are the steps.")
    below: Change = Field(description="How far below its attribute a skill starts.")
    step: Count
    dear_step: Count


class Skill(Model):
    id: str
    name: Name
    group: Literal["Physical", "Mental", "Sorcerous"]
    difficulty: Literal["easy", "average", "hard", "very_hard"]
    attribute: AttributeId | None = Field(default=None, description="If not the usual one for its group.")
    per_language: bool = False

    @property
    def based_on(self) -> str:
        return self.attribute or _GROUP_ATTRIBUTES[self.group]

    @property
    def sorcerous(self) -> bool:
        return self.group == "Sorcerous"


ATTRIBUTES = editable("attribute", AttributeRow, "attributes")
RACES = editable("race", Race, "races")
RELIGIONS = editable("religion", Influence, "religions")
TRAITS = editable("pair of traits", Pair, "traits")
CLANS = editable("clan", Clan, "clans")
STANDINGS = editable("standing", Standing, "standings")
DIFFICULTIES = editable("difficulty", Difficulty, "difficulties")
SKILLS = editable("skill", Skill, "skills")
