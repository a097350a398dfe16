"""Game time, and the schedule that advancing it works through."""

import heapq
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, JsonValue

from dropleaf.engine.calendar import HOUR, Recurrence
from dropleaf.engine.entity import Entity, Link
from dropleaf.engine.model import Model
from dropleaf.engine.prompts import carry_on
from dropleaf.engine.secrecy import EVERYONE, NOBODY, Audience, Seen

if TYPE_CHECKING:
    from dropleaf.engine.context import Context

CLOCK = "clock"
_EVENTS_PER_SLICE = 100


class ClockView(Model):
    label: str


class Clock(Entity):
    kind = "clock"

    now: Annotated[int, Seen.EVERYONE] = 8 * HOUR
    heading_for: int | None = None  # Where a jump that waits on a prompt will end.

    def audience(self, ctx: "Context") -> Audience:
        return EVERYONE

    def derive(self, ctx: "Context") -> ClockView:
        return ClockView(label=ctx.calendar.with_time(self.now))


class Event(Entity):
    """Something due at a moment of game time. Delete it to cancel it."""

    kind = "event"

    due: int
    every: Annotated[int, Field(gt=0)] | None = None
    on: Recurrence | None = None
    continuation: str
    payload: dict[str, JsonValue]
    about: Annotated[list[str], Link.PART_OF] = []

    def audience(self, ctx: "Context") -> Audience:
        return NOBODY


def advance(ctx: "Context", until: int, *, pause: bool) -> Iterator[None]:
    """Fires every event due by `until`, in order. It yields between slices so that other tables can play."""
    run, clock = ctx.run, ctx.get(Clock, CLOCK)
    outer_agenda, was_jumping, asked = run.agenda, run.jumping, run.asked
    run.agenda = agenda = sorted((event.due, event.id) for event in ctx.all(Event) if event.due <= until)
    run.jumping = pause
    fired = 0
    while agenda and agenda[0][0] <= until and not (pause and run.asked > asked):
        due, event_id = heapq.heappop(agenda)
        if (event := ctx.find(Event, event_id)) is None:
            continue
        if event.due == due:
            clock.now = max(clock.now, due)
            _fire(ctx, event, until)
        if due < event.due <= until and ctx.find(Event, event_id):
            heapq.heappush(agenda, (event.due, event_id))
        if (fired := fired + 1) % _EVENTS_PER_SLICE == 0:
            yield
    waiting = pause and run.asked > asked
    if not waiting:
        clock.now = max(clock.now, until)
    if pause:
        clock.heading_for = until if waiting else None
    run.agenda, run.jumping = outer_agenda, was_jumping


def _fire(ctx: "Context", event: Event, until: int) -> None:
    then = ctx.run.rules.continuations.get(event.continuation)
    if then is None:
        # Its plugin is off. A repeating event misses its turns; a single one waits for the plugin's return.
        if event.every:
            event.due += ((until - event.due) // event.every + 1) * event.every
        elif event.on:
            event.due = ctx.calendar.next_after(until, event.on)
        return
    if event.every:
        event.due += event.every
    elif event.on:
        event.due = ctx.calendar.next_after(event.due, event.on)
    else:
        ctx.run.draft.replace(event.id, None)
    carry_on(ctx, then, event.payload)
