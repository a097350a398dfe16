"""The GM's handouts, and everyone's private notes. Their Markdown is kept as it was typed: the client renders it."""

from typing import Annotated

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity, Link
from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Id, Model, Name, Prose
from dropleaf.engine.secrecy import EVERYONE, Audience, Seen
from dropleaf.tabletop.core import core
from dropleaf.tabletop.edits import Edit
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.uploads import picture_id

_MOST_HANDOUTS = 1000
_NOTES_PER_SEAT = 100
Pictures = Annotated[list[Id], Field(max_length=20)]
NoteText = Annotated[Prose, Field(max_length=20_000)]


@core.entity
class Handout(Entity):
    kind = "handout"

    title: Annotated[str, Seen.EVERYONE]
    text: Annotated[str, Seen.EVERYONE] = ""
    pictures: Annotated[list[str], Seen.EVERYONE, Link.POINTS_AT] = []
    everyone: bool = False  # Those who join later too.
    seats: list[str] = []

    def audience(self, ctx: Context) -> Audience:
        return EVERYONE if self.everyone else Audience.of(*self.seats)


class NewHandout(Model):
    title: Name
    text: Prose = ""
    pictures: Pictures = []


@core.command("handout.create", "Write a handout")
def create_handout(ctx: Context, args: NewHandout) -> Handout:
    if len(ctx.ids(Handout)) >= _MOST_HANDOUTS:
        raise Refusal(f"A table can have {_MOST_HANDOUTS:,} handouts at most.", code="limit")
    ctx.describe(f"Write the handout {args.title}")
    return ctx.add(Handout(title=args.title, text=_within_limit(ctx, args.text), pictures=_found(ctx, args.pictures)))


class OneHandout(Model):
    handout: Id


class HandoutChange(OneHandout):
    title: Name | None = None
    text: Prose | None = None
    pictures: Pictures | None = None


@core.command("handout.update", "Change a handout")
def update_handout(ctx: Context, args: HandoutChange) -> None:
    handout = ctx.get(Handout, args.handout)
    handout.title = args.title or handout.title
    if args.text is not None:
        handout.text = _within_limit(ctx, args.text)
    if args.pictures is not None:
        handout.pictures = _found(ctx, args.pictures)
    ctx.describe(f"Change the handout {handout.title}")


class Sharing(OneHandout):
    seats: Annotated[list[Id], Field(max_length=1000)] | None = None  # Left out: everyone. Empty: withdrawn.


@core.command("handout.share", "Share a handout")
def share_handout(ctx: Context, args: Sharing) -> None:
    handout = ctx.get(Handout, args.handout)
    handout.everyone = args.seats is None
    handout.seats = sorted({ctx.get(Seat, key).id for key in args.seats or ()})
    ctx.describe(f"{'Withdraw' if args.seats == [] else 'Share'} the handout {handout.title}")


@core.command("handout.delete", "Delete a handout")
def delete_handout(ctx: Context, args: OneHandout) -> None:
    handout = ctx.get(Handout, args.handout)
    ctx.describe(f"Delete the handout {handout.title}")
    ctx.delete(handout)


def handout_too_long(most: int) -> Refusal:
    return Refusal(f"A handout can have {most:,} characters at most. Split it in two.", code="limit")


def _within_limit(ctx: Context, text: str) -> str:
    if len(text) > ctx.run.limits.handout_characters:
        raise handout_too_long(ctx.run.limits.handout_characters)
    return text


def _found(ctx: Context, pictures: list[str]) -> list[str]:
    return [picture_id(ctx, key) for key in dict.fromkeys(pictures)]


@core.entity
class PrivateNote(Entity):
    """Outside undo, whose history the GM reads and rewinds."""

    kind = "private_note"
    undoable = False

    seat: Annotated[str, Seen.NOBODY, Link.PART_OF]
    title: Annotated[str, Seen.EVERYONE]
    text: Annotated[str, Seen.EVERYONE] = ""

    def audience(self, ctx: Context) -> Audience:
        return Audience.of(self.seat, gm=False)


class NewNote(Model):
    title: Name
    text: NoteText = ""


@core.command("note.create", "Write a note", who="anyone", undoable=False)
def create_note(ctx: Context, args: NewNote) -> PrivateNote:
    seat = ctx.get(Seat, ctx.actor.seat or "")
    if len(ctx.ids(PrivateNote, of=seat)) >= _NOTES_PER_SEAT:
        raise Refusal(f"You can have {_NOTES_PER_SEAT} notes at most.", code="limit")
    return ctx.add(PrivateNote(seat=seat.id, title=args.title, text=args.text))


class OneNote(Model):
    note: Id


class NoteChange(OneNote):
    title: Name | None = None
    text: NoteText | None = None
    was: NoteText | None = None


@core.command("note.update", "Change a note", who="anyone", undoable=False)
def update_note(ctx: Context, args: NoteChange) -> None:
    note = ctx.seen(PrivateNote, args.note)
    note.title = args.title or note.title
    if args.text is not None:
        note.text = Edit[str](value=args.text, was=args.was).replacing(note.text)


@core.command("note.delete", "Delete a note", who="anyone", undoable=False)
def delete_note(ctx: Context, args: OneNote) -> None:
    ctx.delete(ctx.seen(PrivateNote, args.note))
