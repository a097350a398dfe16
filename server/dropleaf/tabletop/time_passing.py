"""The GM moves the clock."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf.engine.clock import CLOCK, DAY, HOUR, MINUTE, Clock, advance
from dropleaf.engine.context import Context
from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Model
from dropleaf.engine.prompts import Prompt
from dropleaf.engine.secrecy import NOBODY
from dropleaf.tabletop.core import core

_LONGEST_JUMP = 1000 * 366 * DAY


class Jump(Model):
    seconds: Annotated[int, Field(ge=0, le=_LONGEST_JUMP)]
    unattended: bool = False


@core.command("clock.advance", "Advance the clock")
def advance_clock(ctx: Context, args: Jump) -> Iterator[None]:
    if _is_held(ctx):
        raise Refusal("The last jump is waiting for an answer. Answer or dismiss that prompt first.")
    ctx.run.unattended = args.unattended
    ctx.post(f"Time passes: {span_in_words(args.seconds)}")
    yield from advance(ctx, ctx.now + args.seconds, pause=True)


def resume_jump(ctx: Context, answered: Prompt) -> Iterator[None]:
    if answered.pauses_clock and (until := ctx.get(Clock, CLOCK).heading_for) is not None and not _is_held(ctx):
        yield from advance(ctx, until, pause=True)


def span_in_words(seconds: int) -> str:
    parts = []
    for unit, length in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(f"{count:,} {unit}{'s' * (count != 1)}")
    return ", ".join(parts) or "no time at all"


def _is_held(ctx: Context) -> bool:
    return any(prompt.pauses_clock and prompt.audience(ctx) != NOBODY for prompt in ctx.all(Prompt))
