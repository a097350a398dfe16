"""Peoples, dice, skills and starting figures. The GM can edit them all."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from dropleaf import Character, Context, Dice, Model, Name, Need, Prose, RuleTable
from dropleaf_rules.norns.book import book
from dropleaf_rules.norns.numbers import Percent
from dropleaf_rules.norns.scores import Body

_HERE = Path(__file__).parent


class People(Model):
    """A characteristic that is left empty rolls the usual dice."""

    id: str
    name: Name
    associations: Annotated[int, Field(ge=0, le=20, description="Runes that it is born tied to. 0: no free mind.")] = 1
    runes: Annotated[Prose, Field(max_length=80)] = ""
    playable: bool = True
    strength: Dice | None = None
    constitution: Dice | None = None
    size: Dice | None = None
    dexterity: Dice | None = None
    intelligence: Dice | None = None
    power: Dice | None = None
    cha: Dice | None = None
    appearance: Dice | None = None


class UsualDice(Model):
    id: str
    name: Name
    dice: Dice


class SkillRow(Model):
    id: str
    name: Name
    start: Percent = 25


class StartingFigure(Model):
    id: str
    name: Name
    value: Annotated[int, Field(ge=1, le=100_000)]


PEOPLES = book.table(RuleTable("people", People, _HERE / "peoples.toml"))
DICE = book.table(RuleTable("stand-in characteristic roll", UsualDice, _HERE / "dice.toml"))
SKILLS = book.table(RuleTable("stand-in skill", SkillRow, _HERE / "skills.toml"))
FIGURES = book.table(RuleTable("stand-in figure", StartingFigure, _HERE / "figures.toml"))


def people_of(ctx: Context, character: Character) -> People:
    return PEOPLES.at(ctx)[ctx.data(character, Body).people]


def dice_of(ctx: Context, people: People, need: Need) -> str:
    own: str | None = getattr(people, need.id, None)
    return own or DICE.at(ctx)[need.id].dice


def stand_in(ctx: Context, figure: str) -> int:
    return FIGURES.at(ctx)[figure].value
