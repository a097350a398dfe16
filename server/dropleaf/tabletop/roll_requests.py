"""The GM asks chosen players to roll some dice."""

from typing import Annotated

from pydantic import Field

from dropleaf.dice import read_chat, validate
from dropleaf.engine.context import Context
from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Id, Json, Model, Prose
from dropleaf.engine.prompts import Question
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, Audience
from dropleaf.tabletop.chat import RollMode
from dropleaf.tabletop.core import core
from dropleaf.tabletop.seats import Seat


class RollRequest(Model):
    seats: Annotated[list[Id], Field(min_length=1, max_length=100)]
    roll: Prose
    reason: Annotated[Prose, Field(max_length=200)] = ""
    mode: RollMode = "roll"


class Asked(Model):
    seat: str
    name: str
    roll: str
    mode: RollMode


@core.command("roll.request", "Ask for a roll")
def request_roll(ctx: Context, args: RollRequest) -> None:
    validate(args.roll)
    if args.roll.lstrip().startswith("/") and read_chat(args.roll).mode not in ("roll", args.mode):
        raise invalid("Leave the command out of the roll, and choose who sees the result.")
    seats = [ctx.get(Seat, seat) for seat in dict.fromkeys(args.seats)]
    title = f"The GM asks for {args.roll.strip()}" + (f": {args.reason.strip()}" if args.reason.strip() else "")
    ctx.post(title, seen_by=EVERYONE if args.mode == "roll" else Audience.of(*args.seats))
    note = {"roll": None, "gmroll": "Only you and the GM see the result.", "blindroll": "Only the GM sees the result."}
    for seat in seats:
        question = Question(
            id="roll", title=title, text=note[args.mode], submit="Roll", seat=seat.id, announced=args.mode == "roll"
        )
        asked = Asked(seat=seat.id, name=seat.name, roll=args.roll, mode=args.mode)
        ctx.ask(question, roll_as_asked, asked, about=[seat])


@core.answer
def roll_as_asked(ctx: Context, asked: Asked, values: Json) -> None:
    seen_by = {"roll": None, "gmroll": Audience.of(asked.seat), "blindroll": GM_ONLY}[asked.mode]
    roll = ctx.roll(asked.roll, by=None if asked.mode == "blindroll" else ctx.find(Seat, asked.seat))
    ctx.card.say(asked.name, roll=roll, seen_by=seen_by, otherwise=f"{asked.name} has rolled.")
