"""The parts of a sheet that every game has: who plays it, notes, and standing answers."""

from collections.abc import Iterator

from dropleaf.engine.context import Context
from dropleaf.engine.prompts import StandingAnswer
from dropleaf.engine.secrecy import GM_ONLY, Audience
from dropleaf.engine.widgets import Button, Call, Choice, Note, Number, Option, Row, Rows, Section, Text, Toggle, Widget
from dropleaf.tabletop.adjustments import adjustments_section
from dropleaf.tabletop.character_commands import NOTE_CHARACTERS
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core


@core.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    yield Section(id="notes", title="Notes", tab="Notes", order=90, widgets=list(_notes(character)))
    yield Section(id="details", title="Details", tab="Notes", order=95, widgets=_details(character))
    yield from adjustments_section(ctx, character)
    if not character.ready:
        args = {"character": character.id}
        approve = Button(label="Approve", command="character.approve", args={**args}, style="primary", seen_by=GM_ONLY)
        widgets: list[Widget] = [Note(text="This character joins the game once the GM approves it."), approve]
        yield Section(id="approval", title="Waiting for the GM", order=0, pinned=True, widgets=widgets)
    if rows := [_standing_row(ctx, kept) for kept in ctx.all(StandingAnswer, of=character)]:
        yield Section(
            id="standing_answers",
            title="Standing answers",
            tab="Notes",
            order=92,
            widgets=[Rows(rows=rows)],
            seen_by=Audience.of(*(seat for row in rows if row.seen_by for seat in row.seen_by.seats)),
        )


def _edit(character: Character, field: str) -> Call:
    return Call(command="character.edit", args={"character": character.id, "field": field})


def _notes(character: Character) -> Iterator[Widget]:
    def note(field: str, label: str, hint: str, value: str, seen_by: Audience | None) -> Text:
        edit = _edit(character, field)
        return Text(
            label=label, hint=hint, value=value, multiline=True, max_length=NOTE_CHARACTERS, edit=edit, seen_by=seen_by
        )

    yield note("notes", "Notes", "For the character's player and the GM.", character.notes, None)
    yield note("gm_notes", "GM's notes", "Players never receive these.", character.gm_notes, GM_ONLY)
    if owner := character.owner:
        private = character.private_notes.get(owner, "")
        yield note(
            "private_notes", "Private notes", "Not even the GM sees these.", private, Audience.of(owner, gm=False)
        )


def _details(character: Character) -> list[Widget]:
    return [
        Text(label="Name", value=character.name, max_length=80, edit=_edit(character, "name")),
        Choice(
            label="Played by",
            value=character.owner or "",
            options=[Option(value="", label="The GM")],
            source="players",
            edit=_edit(character, "owner"),
            seen_by=GM_ONLY,
        ),
        Toggle(
            label="Player character",
            hint="Everyone sees its health and its sums. If nobody plays it, any player can take it.",
            value=character.party,
            edit=_edit(character, "party"),
            seen_by=GM_ONLY,
        ),
        Toggle(label="Hidden from players", value=character.hidden, edit=_edit(character, "hidden"), seen_by=GM_ONLY),
        Button(
            label="Export", title=f"Export {character}", command="character.export", args={"character": character.id}
        ),
        Button(
            label="Duplicate",
            command="character.duplicate",
            args={"character": character.id},
            fields=[Number(name="count", label="How many", value=1, min=1, max=20)],
            seen_by=GM_ONLY,
        ),
        Button(label="Delete character", command="character.delete", args={"character": character.id}, style="danger"),
    ]


def _standing_row(ctx: Context, kept: StandingAnswer) -> Row:
    forget = Button(label="Ask me again", command="prompt.forget", args={"answer": kept.id})
    return Row(id=kept.id, title=kept.label, widgets=[forget], seen_by=kept.audience(ctx))
