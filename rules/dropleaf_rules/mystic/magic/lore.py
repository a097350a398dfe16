"""The tables of magic: spells, traditions, klutzes and tools. All are stand-ins that the GM can edit."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Context, Dice, Model, Name, Prose, RuleTable
from dropleaf_plugins.magic import Working
from dropleaf_rules.mystic.character.figures import StandIn
from dropleaf_rules.mystic.magic.plugin import plugin

TABLES = Path(__file__).with_name("tables")
MOST_RANKS = 100
Key = Annotated[str, Field(max_length=80)]
Sentence = Annotated[Prose, Field(max_length=500)]
BaseCost = Annotated[int, Field(ge=1, le=1000)]


class _Heading(Model):
    id: Key
    name: Name
    text: Sentence = Field(default="", title="Description")
    base_cost: BaseCost
    traditions: list[Key] = Field(default=[], description="Separated by commas: wiccan, bard, technomage.")


class SpellRow(Working, _Heading):
    hostile: bool = Field(default=False, title="Harmful", description="Its targets are expected to resist.")
    ranged: bool = Field(default=True, title="Range can be bought")
    lasting: bool = Field(default=False, title="Duration can be bought")
    many: bool = Field(default=True, title="More targets can be bought")
    rank_limit: Annotated[int, Field(ge=1, le=MOST_RANKS)] = 10
    opposite: Key = Field(default="", description="A spell that it cannot be stacked with.")
    also: Annotated[list[Working], Field(max_length=20)] = []  # The rest of a stack.

    def workings(self) -> list[Working]:
        first = Working(**{name: getattr(self, name) for name in Working.model_fields})
        return [each.model_copy(deep=True) for each in (first, *self.also)]

    def doing(self, workings: list[Working], **changes: object) -> "SpellRow":
        first, *rest = workings or [Working()]
        return self.model_copy(update={**first.__dict__, "also": rest, **changes})


class Tradition(Model):
    id: str
    name: Name
    text: Sentence = Field(default="", title="Description")
    skills: list[Key] = Field(default=[], title="Required skills")
    gestures: bool = Field(default=True, title="Needs gestures", description="If so, armour hinders casting.")
    spoken: bool = Field(default=False, title="Needs a voice")
    tools: list[Key] = Field(default=[], title="Allowed tools")
    tokens: bool = Field(default=False, title="Has token mages")
    conflicts: list[Key] = []
    any_spell: bool = Field(default=False, title="Takes spells from every list")

    def has(self, spell: SpellRow) -> bool:
        return self.any_spell or self.id in spell.traditions

    def clashes_with(self, other: "Tradition") -> bool:
        return other.id in self.conflicts or self.id in other.conflicts


class Klutz(Model):
    id: str
    name: Name
    up_to: Annotated[int, Field(ge=1, le=100)]
    text: Sentence
    does: Literal["nothing", "wrong_target", "reversed", "altered", "delayed", "drain", "stun", "backlash"]
    dice: Dice = Field(default="1", description="Rounds of delay or stun, energy drained, or damage.")


SPELLS = plugin.table(RuleTable("spell", SpellRow, TABLES / "spells.toml"))
TRADITIONS = plugin.table(RuleTable("tradition", Tradition, TABLES / "traditions.toml"))
KLUTZES = plugin.table(RuleTable("spell klutz", Klutz, TABLES / "klutzes.toml"))
FIGURES = plugin.table(RuleTable("figure for magic lessons", StandIn, TABLES / "magic_figures.toml"))
FOREIGN = Tradition(id="", name="Outside any tradition")


@plugin.collects
def collect_traditions(ctx: Context) -> Iterable[Tradition]:
    """Traditions beyond the table's."""
    return ()


def traditions(ctx: Context) -> Mapping[str, Tradition]:
    return {**TRADITIONS.at(ctx), **{each.id: each for each in collect_traditions(ctx)}}
