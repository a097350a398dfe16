"""The GM moves the clock: a preview of the span, then every event in order, then a digest for each player."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from pydantic import Field

from dropleaf.engine.calendar import DAY, HOUR, MINUTE, WEEK
from dropleaf.engine.clock import CLOCK, Clock, advance
from dropleaf.engine.context import Context
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Model
from dropleaf.engine.prompts import Prompt
from dropleaf.engine.secrecy import NOBODY
from dropleaf.engine.widgets import Button, Choice, Figure, Note, Number, Option, Toggle, Widget
from dropleaf.tabletop.core import Nothing, core
from dropleaf.tabletop.digests import JOURNAL, Journal, digests

_LONGEST_JUMP = 1000 * 366 * DAY
_LONGEST_PREVIEW = 25 * 366 * DAY
_LENGTHS = {"week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}

Unit = Literal["minute", "hour", "day", "week", "month", "year"]


class Jump(Model):
    """Some seconds, or an amount of a unit."""

    seconds: Annotated[int, Field(ge=0, le=_LONGEST_JUMP)] | None = None
    amount: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    unit: Unit = "day"
    unattended: bool = False


def _end_of(ctx: Context, jump: Jump) -> int:
    if (jump.seconds is None) == (jump.amount is None):
        raise invalid("Give either seconds, or an amount and a unit.")
    if jump.amount is None or jump.unit in _LENGTHS:
        end = ctx.now + (jump.seconds or (jump.amount or 0) * _LENGTHS[jump.unit])
    else:
        months = len(ctx.calendar.month_names()) if jump.unit == "year" else 1
        end = ctx.calendar.months_after(ctx.now, jump.amount * months)
    if end - ctx.now > _LONGEST_JUMP:
        raise Refusal("A jump can be 1,000 years at most.", code="limit")
    return end


def _begin(ctx: Context, *, unattended: bool) -> Journal:
    if _is_held(ctx):
        raise Refusal("The last jump is waiting for an answer. Answer or dismiss that prompt first.")
    ctx.run.unattended = unattended
    return ctx.find(Journal, JOURNAL) or ctx.add(Journal(id=JOURNAL, start=ctx.now))


def _run_until(ctx: Context, end: int) -> Iterator[None]:
    yield from advance(ctx, end, pause=True)
    if ctx.get(Clock, CLOCK).heading_for is None and (journal := ctx.find(Journal, JOURNAL)):
        for audience, digest in digests(ctx, journal):
            card = ctx.post(digest.title, seen_by=audience)
            card.lines, card.widgets = digest.lines, digest.widgets
        ctx.delete(journal)


@core.command("clock.advance", "Advance the clock")
def advance_clock(ctx: Context, args: Jump) -> Iterator[None]:
    end = _end_of(ctx, args)
    _begin(ctx, unattended=args.unattended)
    span = span_in_words(args.seconds or 0) if args.amount is None else _counted(args.amount, args.unit)
    ctx.post(f"Time passes: {span}")
    yield from _run_until(ctx, end)


@core.preview("clock.advance")
def preview_jump(ctx: Context, args: Jump) -> Iterator[Widget | None]:
    end = _end_of(ctx, args)
    yield Figure(label="It will be", text=ctx.calendar.with_time(end))
    if end - ctx.now > _LONGEST_PREVIEW:
        yield Note(text="A span of over 25 years is too long to preview.", tone="muted")
        return
    journal = _begin(ctx, unattended=True)
    ctx.post("Preview")
    yield from advance(ctx, end, pause=True)
    cards = [card for _, card in digests(ctx, journal)]
    sample = "One sample, with throwaway dice and standing or default answers. Nothing has changed yet."
    yield Note(text=sample if cards else "Nothing falls due for anyone.", tone="muted")
    for card in cards:
        yield Figure(label=card.title, text="")
        yield from card.widgets
        yield from (Note(text=line.text, tone=line.tone) for line in card.lines)


@core.command("clock.resume", "Carry on with a jump")
def resume_clock(ctx: Context, args: Nothing) -> Iterator[None]:
    """For a jump whose prompt went away unanswered, with its character or its plugin."""
    if (end := ctx.get(Clock, CLOCK).heading_for) is None:
        raise Refusal("No jump is waiting.")
    _begin(ctx, unattended=False)
    ctx.post("Time passes")
    yield from _run_until(ctx, end)


def resume_jump(ctx: Context, answered: Prompt) -> Iterator[None]:
    if answered.pauses_clock and (end := ctx.get(Clock, CLOCK).heading_for) is not None and not _is_held(ctx):
        yield from _run_until(ctx, end)


def jump_widgets(ctx: Context) -> Iterator[Widget]:
    if (end := ctx.peek(CLOCK, "heading_for")) is not None:
        yield Note(text=f"A jump to {ctx.calendar.in_words(end)} has paused for an answer.", tone="warning")
        if not _is_held(ctx):
            yield Button(label="Carry on", command="clock.resume")
    units = [Option(value=unit, label=f"{unit}s".capitalize()) for unit in get_args(Unit)]
    yield Button(
        label="Let time pass",
        submit="Let it pass",
        command="clock.advance",
        fields=[
            Number(name="amount", label="How long", value=1, min=0),
            Choice(name="unit", label="Unit", options=units, value="day"),
            Toggle(
                name="unattended",
                label="Do not stop to ask",
                value=True,
                hint="Questions on the way, such as a job offer, take their standing or default answers.",
            ),
        ],
        preview=True,
        style="primary",
    )


def span_in_words(seconds: int) -> str:
    parts = []
    for unit in ("day", "hour", "minute", "second"):
        count, seconds = divmod(seconds, _LENGTHS[unit])
        if count:
            parts.append(_counted(count, unit))
    return ", ".join(parts) or "no time at all"


def _counted(count: int, unit: str) -> str:
    return f"{count:,} {unit}{'s' * (count != 1)}"


def _is_held(ctx: Context) -> bool:
    return any(prompt.pauses_clock and prompt.audience(ctx) != NOBODY for prompt in ctx.all(Prompt))
