"""What FREE starts at, and what spends it. Nothing is stored but the causes, so giving one up refunds it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Breakdown, Character, Context, Data, Id, Model, Modifier, Name, Refusal, RuleTable, Seen
from dropleaf_rules.norns.book import lent
from dropleaf_rules.norns.numbers import line

plugin = lent("free", "FREE", "Free will is a budget: each mastery, magic, rune tie and kept heroquest spends a point.")

FREE_SKILL = 95  # A skill over this costs a point.
_BY_ASSOCIATIONS = (18, 12, 6, 3, 1)

Label = Literal["spirit", "rune", "sorcery"]
LABELS: dict[Label, str] = {"spirit": "Spirit magic", "rune": "Rune magic", "sorcery": "Sorcery"}


class Rune(Model):
    id: str
    name: Name
    opposed_by: Name
    mutual: bool = False


RUNES = plugin.table(RuleTable("rune", Rune, Path(__file__).with_name("runes.toml")))


@plugin.data(Character)
class Ties(Data):
    associations: Annotated[int | None, Field(ge=0, le=20), Seen.OWNERS] = None  # If not its people's.
    runes: Annotated[list[Id], Field(max_length=50), Seen.OWNERS] = []
    magics: Annotated[list[Label], Field(max_length=3), Seen.OWNERS] = []
    quests: Annotated[list[Name], Field(max_length=50), Seen.OWNERS] = []


@plugin.collects
def collect_norns_free(ctx: Context, character: Character) -> Iterable[Modifier]:
    """What a character has spent FREE on, as negative lines."""
    return ()


@plugin.decides
def decide_norns_associations(ctx: Context, character: Character) -> int | None:
    """How many runes its people are tied to by birth; 0 for a creature with no free mind."""


def starting_free(associations: int) -> int:
    return _BY_ASSOCIATIONS[min(associations, len(_BY_ASSOCIATIONS)) - 1]


def starting_line(associations: int) -> Modifier:
    label = f"{associations} runic association{'s' * (associations != 1)}"
    return line(label, starting_free(associations), "Heroquests")


def tie_lines(ctx: Context, runes: Sequence[str], magics: Sequence[Label]) -> Iterator[Modifier]:
    """Rune magic comes with its first tie."""
    yield from (line(LABELS[magic], -1) for magic in magics)
    for key in runes[1:] if "rune" in magics else runes:
        yield line(f"Tie to {rune.name if (rune := RUNES.at(ctx).get(key)) else key}", -1)


def associations_of(ctx: Context, character: Character) -> int:
    """In a host game, player characters count as human until the GM says otherwise."""
    own = ctx.data(character, Ties).associations
    born = decide_norns_associations(ctx, character) if own is None else own
    return int(character.party) if born is None else born


def free_of(ctx: Context, character: Character) -> Breakdown | None:
    if not ctx.is_on(plugin.id) or not (associations := associations_of(ctx, character)):
        return None
    ties = ctx.data(character, Ties)
    lines = [starting_line(associations), *collect_norns_free(ctx, character), *tie_lines(ctx, ties.runes, ties.magics)]
    return Breakdown(modifiers=[*lines, *(line(f"Heroquest: {quest}", -1) for quest in ties.quests)])


def free_left(ctx: Context, character: Character) -> int | None:
    """None if the rule is off, or the creature has no free mind."""
    return None if (free := free_of(ctx, character)) is None else free.total


def can_spend_free(ctx: Context, character: Character, amount: int = 1) -> bool:
    return (left := free_left(ctx, character)) is None or amount <= max(0, left)


def require_free(ctx: Context, character: Character, what: str, amount: int = 1) -> None:
    """Call it before the change."""
    if not can_spend_free(ctx, character, amount):
        left = max(0, free_left(ctx, character) or 0)
        raise Refusal(f"{what} costs {amount} FREE, and {character} has {left}. Give something up first.")


def is_bound(ctx: Context, character: Character) -> bool:
    return (left := free_left(ctx, character)) is not None and left <= 0
