"""Chat: talk, rolls, whispers. What people said is outside undo; a line can be deleted instead."""

from typing import Literal

from dropleaf.dice import Roll, read_chat, roll_inline
from dropleaf.engine.context import Context
from dropleaf.engine.errors import Refusal, forbidden, invalid, not_found
from dropleaf.engine.messages import Content, Message
from dropleaf.engine.model import Id, Model, Prose
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, Audience
from dropleaf.tabletop.characters import Character, attributes_of
from dropleaf.tabletop.core import core
from dropleaf.tabletop.seats import Seat

RollMode = Literal["roll", "gmroll", "blindroll"]


class Say(Model):
    text: Prose
    character: Id | None = None  # Speaks as this character, whose attributes a roll can use.


class Sent(Model):
    id: str


@core.command("chat.send", "Say something", who="anyone", undoable=False)
def send(ctx: Context, args: Say) -> Sent:
    if len(args.text) > (most := ctx.run.limits.chat_characters):
        raise Refusal(f"That message is too long ({most:,} characters at most).", code="limit")
    if not args.text.strip():
        raise invalid("There is nothing to send.")
    character = ctx.owned(Character, args.character) if args.character else None
    attributes = attributes_of(ctx, character) if character and "@" in args.text else {}
    line = read_chat(args.text)
    if line.mode == "say":
        message = Message(mode="say", seen_by=EVERYONE, content=_talk(ctx, line.body, attributes))
    elif line.mode == "whisper":
        name, listeners = _listeners(ctx, line.to or "")
        content = _talk(ctx, line.body, attributes)
        message = Message(mode="whisper", to=name, seen_by=listeners | _sender(ctx), content=content)
    else:
        thrower = None if line.mode == "blindroll" else character or ctx.find(Seat, ctx.actor.seat)
        message = roll_message(ctx.roll(line.body, attributes, by=thrower), line.mode, ctx.actor.seat)
    for content in filter(None, (message.content, message.content.stand_in)):
        content.speaker = f"{character}" if character else None
    return Sent(id=ctx.run.write(message).id)


def roll_message(roll: Roll, mode: RollMode, roller: str | None) -> Message:
    content = Content(text=f"{roll.expr} = {roll.shown}", roll=roll)
    if mode == "blindroll":
        content.seen_by, content.stand_in = GM_ONLY, Content(text=f"{roll.expr}, rolled blind for the GM")
    return Message(mode=mode, seen_by=EVERYONE if mode == "roll" else Audience.of(roller), content=content)


class OneMessage(Model):
    message: Id


@core.command("chat.delete", "Delete a line", who="anyone", undoable=False)
def delete(ctx: Context, args: OneMessage) -> None:
    message = next(iter(ctx.run.reopen([args.message])), None)
    if message is None or message.deleted or not ctx.actor.within(message.seen_by):
        raise not_found("message")
    content = message.content
    if message.action:
        raise Refusal("That is the record of an action. Undo it instead.")
    if not ctx.actor.gm and (message.seat != ctx.actor.seat or content.roll or content.parts or content.card):
        raise forbidden("You can delete your own lines, but not rolls. The GM can delete any.")
    message.deleted, message.content, message.names = True, Content(text=""), {}


def _talk(ctx: Context, text: str, attributes: dict[str, int | str]) -> Content:
    if "[[" not in text or ctx.run.dice is None:
        return Content(text=text)
    parts = roll_inline(text, ctx.run.dice, attributes)
    shown = "".join(part if isinstance(part, str) else part.shown for part in parts)
    return Content(text=shown, parts=parts if any(isinstance(part, Roll) for part in parts) else None)


def _sender(ctx: Context) -> Audience:
    """Only a whisper between two players is kept from the GMs."""
    return Audience.of(ctx.actor.seat, gm=ctx.actor.gm)


def _listeners(ctx: Context, name: str) -> tuple[str, Audience]:
    """By a seat's name, or failing that by a character's or by the start of one seat's."""
    wanted = " ".join(name.split()).casefold()
    if wanted == "gm":
        return "GM", GM_ONLY
    seats = ctx.all(Seat)
    found = [seat for seat in seats if seat.name.casefold() == wanted]
    if not found:
        players = {c.owner for c in ctx.all(Character) if c.name.casefold() == wanted and ctx.sees(c)}
        found = [s for s in seats if s.id in players] or [
            s for s in seats if s.name.casefold().startswith(f"{wanted} ")
        ]
    if len(found) != 1:
        problem = "More than one person is" if found else "Nobody here is"
        raise invalid(f'{problem} called "{name[:80]}". Put a name with spaces in quotes.')
    return found[0].name, Audience.of(found[0].id, gm=found[0].gm)
