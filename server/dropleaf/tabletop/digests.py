"""What happens to characters while time passes is gathered up, and each player gets it as one card."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dropleaf.dice import Roll
from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.messages import Card, Line
from dropleaf.engine.modifiers import Breakdown
from dropleaf.engine.secrecy import GM_ONLY, NOBODY, Audience
from dropleaf.engine.widgets import Figure, Note, Tone, Widget
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core

JOURNAL = "journal"
_MOST_LINES = 150


@core.entity
class Journal(Entity):
    """It lasts as long as one jump, which may wait on prompts."""

    kind = "journal"

    start: int
    lines: dict[str, list[Line]] = {}  # By character.
    totals: dict[str, dict[str, int]] = {}

    def audience(self, ctx: Context) -> Audience:
        return NOBODY


@dataclass(frozen=True, slots=True)
class Span:
    character: Character
    start: int
    end: int


@core.collects
def collect_digest(ctx: Context, span: Span) -> Iterable[Widget]:
    """How a character fared over a jump of the clock, for its owners."""
    return ()


def _journal(ctx: Context) -> Journal | None:
    return ctx.find(Journal, JOURNAL) if ctx.run.jumping else None


def report(
    ctx: Context,
    character: Character,
    text: str,
    *,
    tone: Tone = "plain",
    roll: Roll | None = None,
    breakdown: Breakdown | None = None,
    gm_only: bool = False,
) -> None:
    """News for a character's owners: in their digest during a jump, and otherwise on the current card."""
    line = Line(text=text, tone=tone, roll=roll, breakdown=breakdown)
    line.seen_by = GM_ONLY if gm_only else character.owners(ctx)
    if journal := _journal(ctx):
        line.text = f"{ctx.calendar.in_words(ctx.now)}: {text}"
        journal.lines.setdefault(character.id, []).append(line)
    else:
        (ctx.card if ctx.has_card else ctx.post(f"{character}", only_if_used=True)).lines.append(line)


def report_total(ctx: Context, character: Character, label: str, amount: int) -> None:
    """For what happens too often to list, such as a day's healing. A digest shows the sum; outside a jump, nothing."""
    if amount and (journal := _journal(ctx)):
        totals = journal.totals.setdefault(character.id, {})
        totals[label] = totals.get(label, 0) + amount


def digests(ctx: Context, journal: Journal) -> Iterator[tuple[Audience, Card]]:
    """One for each player, and one for the GM's own characters."""
    by_owner: dict[str | None, list[tuple[Character, list[Line], list[Widget]]]] = {}
    for character in ctx.all(Character):
        lines = journal.lines.get(character.id, [])
        totals = journal.totals.get(character.id, {})
        widgets = collect_digest(ctx, Span(character, journal.start, ctx.now))
        widgets += [Figure(label=label, text=f"{amount:,}") for label, amount in totals.items()]
        if lines or widgets:
            by_owner.setdefault(character.owner, []).append((character, _shortened(lines), widgets))
    dates = f"{ctx.calendar.in_words(journal.start)} to {ctx.calendar.in_words(ctx.now)}"
    for owner, parts in by_owner.items():
        card = Card(title=f"{', '.join(f'{character}' for character, _, _ in parts[:4])}: {dates}")
        for character, lines, widgets in parts:
            if len(parts) > 1:
                lines = [line.model_copy(update={"text": f"{character}, {line.text}"}) for line in lines]
                widgets = [Note(text=f"{character}"), *widgets] if widgets else []
            card.lines += lines
            card.widgets += widgets
        for_gm_alone = not card.widgets and all(line.seen_by == GM_ONLY for line in card.lines)
        yield GM_ONLY if for_gm_alone else Audience.of(owner), card


def _shortened(lines: list[Line]) -> list[Line]:
    shown = [line for line in lines if line.seen_by != GM_ONLY]
    if len(shown) > _MOST_LINES:
        shown = [
            Line(text=f"{len(shown) - _MOST_LINES:,} earlier events are left out.", tone="muted"),
            *shown[-_MOST_LINES:],
        ]
    return [*shown, *[line for line in lines if line.seen_by == GM_ONLY][-_MOST_LINES:]]
