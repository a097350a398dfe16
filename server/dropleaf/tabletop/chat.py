"""Chat: talk, rolls, whispers. What people said is outside undo; a line can be deleted instead."""

import re
from collections.abc import Iterator
from typing import Literal

from dropleaf.dice import ChatLine, Roll, read_chat, roll_inline
from dropleaf.engine.context import Context
from dropleaf.engine.errors import Refusal, forbidden, invalid, not_found
from dropleaf.engine.messages import Content, Message
from dropleaf.engine.model import Id, Model, Prose
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, Audience
from dropleaf.tabletop.characters import Character, attributes_of
from dropleaf.tabletop.core import core
from dropleaf.tabletop.seats import LONGEST_NAME, Seat, folded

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
    if not folded(args.text):
        raise invalid("There is nothing to send.")
    character = ctx.owned(Character, args.character) if args.character else None
    attributes = attributes_of(ctx, character) if character and "@" in args.text else {}
    line = read_chat(args.text)
    if line.mode == "say":
        message = Message(mode="say", seen_by=EVERYONE, content=_talk(ctx, line.body, attributes))
    elif line.mode == "whisper":
        name, listeners, body = _listeners(ctx, line)
        content = _talk(ctx, body, attributes)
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


def _listeners(ctx: Context, line: ChatLine) -> tuple[str, Audience, str]:
    """Their name, who they are, and the rest of the line. A doubtful name is refused, never guessed."""
    known, name = _names(ctx), line.to or ""
    found: dict[str | None, str] = {
        seat: body for typed, body in _readings(line) for seat in known.get(folded(typed), ())
    }
    if not found:
        found = {seat.id: line.body for seat in ctx.all(Seat) if folded(seat.name).startswith(f"{folded(name)} ")}
    if len(found) != 1:
        problem = "More than one person is" if found else "Nobody here is"
        raise invalid(f'{problem} called "{name[:LONGEST_NAME]}". Put the whole name in quotes.')
    [(seat_id, body)] = found.items()
    if seat_id is None:
        return "GM", GM_ONLY, body
    seat = ctx.get(Seat, seat_id)
    return seat.name, Audience.of(seat.id, gm=seat.gm), body


def _readings(line: ChatLine) -> Iterator[tuple[str, str]]:
    """Each way to cut a whisper into a name and a message, the shortest name first."""
    yield line.to or "", line.body
    for gap in () if line.quoted else re.finditer(r"\s+", line.body):
        if gap.start() > LONGEST_NAME:
            return
        yield f"{line.to} {line.body[: gap.start()]}", line.body[gap.end() :]


def _names(ctx: Context) -> dict[str, set[str | None]]:
    """The seats that answer to each name; None is all the GMs. A seat's own name goes before any character's."""
    players: dict[str, set[str | None]] = {}
    for character in ctx.all(Character):
        if character.owner and ctx.sees(character):
            players.setdefault(folded(character.name), set()).add(character.owner)
    return {**players, **{folded(seat.name): {seat.id} for seat in ctx.all(Seat)}, "gm": {None}}
