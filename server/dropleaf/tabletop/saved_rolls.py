"""Rolls that a seat keeps as buttons. They are stored with the table, so they follow their owner to any device."""

from typing import Annotated

from pydantic import Field

from dropleaf.dice import read_chat, validate
from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity, Link
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Id, Model, Name, Prose
from dropleaf.engine.secrecy import Audience, Seen
from dropleaf.tabletop.characters import Character, attributes_of
from dropleaf.tabletop.core import core
from dropleaf.tabletop.seats import Seat

_ROLLS_PER_SEAT = 30


@core.entity
class SavedRoll(Entity):
    kind = "saved_roll"
    undoable = False

    seat: Annotated[str, Seen.NOBODY, Link.PART_OF]
    name: Annotated[str, Seen.EVERYONE]
    line: Annotated[str, Seen.EVERYONE]  # For `chat.send`.
    character: Annotated[str | None, Seen.EVERYONE] = None

    def audience(self, ctx: Context) -> Audience:
        return Audience.of(self.seat, gm=False)


class NewSavedRoll(Model):
    name: Name
    roll: Annotated[Prose, Field(max_length=500)]  # Dice, perhaps after /gmroll or /blindroll.
    character: Id | None = None


@core.command("roll.save", "Save a roll", who="anyone", undoable=False)
def save_roll(ctx: Context, args: NewSavedRoll) -> SavedRoll:
    seat, line = ctx.get(Seat, ctx.actor.seat or ""), read_chat(args.roll)
    if len(ctx.ids(SavedRoll, of=seat)) >= _ROLLS_PER_SEAT:
        raise Refusal(f"You can save {_ROLLS_PER_SEAT} rolls at most.", code="limit")
    if line.mode == "whisper":
        raise invalid("A whisper cannot be saved as a roll.")
    validate(line.body, attributes_of(ctx, ctx.owned(Character, args.character)) if args.character else {})
    command = "roll" if line.mode == "say" else line.mode
    return ctx.add(SavedRoll(seat=seat.id, name=args.name, line=f"/{command} {line.body}", character=args.character))


class OneSavedRoll(Model):
    saved_roll: Id


@core.command("roll.forget", "Forget a saved roll", who="anyone", undoable=False)
def forget_roll(ctx: Context, args: OneSavedRoll) -> None:
    ctx.delete(ctx.seen(SavedRoll, args.saved_roll))
