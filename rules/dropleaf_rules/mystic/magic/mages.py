"""What is stored of a mage: traditions, spells and capacity."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import (
    ANY_PLAYER,
    Breakdown,
    Character,
    Context,
    Data,
    Model,
    Modifier,
    Query,
    Seen,
    tally,
)
from dropleaf_plugins.magic import marks_on
from dropleaf_rules.mystic.character import Stat, person_of, rank_in, stat_breakdown, stat_lines
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.lore import FOREIGN, MOST_RANKS, SPELLS, Key, SpellRow, Tradition, traditions
from dropleaf_rules.mystic.magic.plugin import plugin

SPELLCASTING, ENERGY = "spellcasting", "energy"
Plane = Literal["material", "astral", "ethereal"]
_MOST_CAPACITY = 100_000


class Known(Model):
    rank: Annotated[int, Field(ge=1, le=MOST_RANKS)] = 1
    tradition: Key = ""  # Empty, or not one of the mage's: it is foreign.
    own: SpellRow | None = None  # For a spell that is in no table.
    tools: list[Key] = []  # It can be cast only with these.


@plugin.data(Character)
class Mage(Data):
    traditions: Annotated[list[Key], Field(max_length=3), Seen.OWNERS] = []
    spells: Annotated[dict[Key, Known], Seen.OWNERS] = {}
    first_ranks: Annotated[int, Field(ge=0, le=formulas.TEACHER_RANK), Seen.OWNERS] = 0  # Spellcasting, at creation.
    capacity: Annotated[int, Field(ge=0, le=_MOST_CAPACITY), Seen.OWNERS] = 0  # Bought or given.
    plane: Annotated[Plane, Seen.OWNERS] = "material"
    mindless: bool = False


@dataclass(frozen=True, slots=True)
class Learned:
    row: SpellRow
    known: Known


def mage_of(ctx: Context, character: Character) -> Mage:
    return ctx.data(character, Mage)


def is_mage(ctx: Context, character: Character) -> bool:
    return rank_in(ctx, character, SPELLCASTING) > 0


def open_stat(ctx: Context, character: Character, name: Stat) -> int:
    """Without secret modifiers, for whatever a refusal or a form would give away."""
    return stat_breakdown(ctx, character, name).apparent(ANY_PLAYER)


def spells_of(ctx: Context, character: Character) -> dict[str, Learned]:
    """Cheapest first. One that the GM has taken out of the table is kept, and left out here."""
    held = mage_of(ctx, character).spells
    table = SPELLS.at(ctx) if held else {}
    found = [(key, Learned(row, known)) for key, known in held.items() if (row := known.own or table.get(key))]
    return dict(sorted(found, key=lambda pair: (pair[1].row.base_cost, pair[1].row.name)))


def tradition_named(ctx: Context, key: str) -> Tradition:
    return traditions(ctx).get(key, FOREIGN)


def traditions_of(ctx: Context, character: Character) -> list[Tradition]:
    return [each for key in mage_of(ctx, character).traditions if (each := traditions(ctx).get(key))]


def place_of(ctx: Context, character: Character, tradition: str) -> int:
    """From 1 to 3. A foreign spell counts as the next after the mage's last."""
    held = mage_of(ctx, character).traditions
    return held.index(tradition) + 1 if tradition in held else min(3, len(held) + 1)


def home_of(ctx: Context, character: Character, spell: SpellRow) -> str:
    """The mage's best tradition that has the spell."""
    return next((each.id for each in traditions_of(ctx, character) if each.has(spell)), FOREIGN.id)


def learn(ctx: Context, character: Character, spell: SpellRow, tradition: str, rank: int = 1) -> Known:
    own = None if spell.id in SPELLS.at(ctx) else spell.model_copy(deep=True)
    known = mage_of(ctx, character).spells[spell.id] = Known(rank=min(rank, MOST_RANKS), tradition=tradition, own=own)
    return known


def capacity(ctx: Context, character: Character) -> Breakdown:
    """Modifiers aim at "capacity"."""
    return tally(ctx, Query("capacity", character), _capacity_lines(ctx, character))


def _capacity_lines(ctx: Context, character: Character) -> Iterator[Modifier]:
    mage, times = mage_of(ctx, character), formulas.CAPACITY_PER_APTITUDE
    for each in stat_lines(ctx, character, "aptitude"):
        yield each.model_copy(update={"label": f"{each.label} ×{times}", "amount": times * each.amount})
    for label, amount in (("Spellcasting at creation", mage.first_ranks), ("Extra capacity", mage.capacity)):
        if amount:
            yield formulas.line(label, amount)


def plane_of(ctx: Context, character: Character) -> Plane:
    planes: tuple[Plane, ...] = ("astral", "ethereal")
    return next((each for each in planes if marks_on(ctx, character, each)), mage_of(ctx, character).plane)


def add_capacity(ctx: Context, character: Character, amount: int) -> None:
    mage = mage_of(ctx, character)
    mage.capacity = max(0, min(_MOST_CAPACITY, mage.capacity + amount))


def add_spell_rank(ctx: Context, character: Character) -> None:
    """To the dearest spell that can take one."""
    for spell in reversed(spells_of(ctx, character).values()):
        if spell.known.rank < spell.row.rank_limit:
            spell.known.rank += 1
            return


def make_mage(ctx: Context, character: Character, tradition: str, rank: int, **spells: int) -> None:
    person_of(ctx, character).skills[SPELLCASTING] = rank
    mage = mage_of(ctx, character)
    mage.traditions, mage.first_ranks = [tradition], formulas.ranks_in_capacity(rank)
    mage.spells = {key: Known(rank=ranks, tradition=tradition) for key, ranks in spells.items()}
