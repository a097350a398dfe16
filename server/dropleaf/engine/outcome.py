"""Turns a finished draft into what is committed: changes, messages, a log entry and the sender's result."""

from functools import reduce
from operator import or_
from typing import NamedTuple

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import Refusal
from dropleaf.engine.history import Entry
from dropleaf.engine.messages import MESSAGES_PER_COMMIT
from dropleaf.engine.model import Json, Model
from dropleaf.engine.patches import difference
from dropleaf.engine.registry import Command
from dropleaf.engine.secrecy import ANY_GM, EVERYONE
from dropleaf.engine.state import Change
from dropleaf.engine.views import names_in, redact


class Outcome(NamedTuple):
    changes: dict[str, Change]
    messages: list[Change]
    entry: Entry
    result: Json

    @property
    def seq(self) -> int:
        return self.entry.seq

    @property
    def only_answers(self) -> bool:
        """A question, with nothing to commit. A command that happened to change nothing still needs its receipt."""
        return bool(self.result) and not (self.changes or self.messages or self.entry.undoes or self.entry.redoes)


def conclude(ctx: Context, command: Command, returned: object, at: int) -> Outcome:
    run = ctx.run
    changes = run.draft.changes()
    for settle in run.rules.settlers:
        if changes and settle(ctx, changes):
            changes = run.draft.changes()
    _check_room(ctx, changes)
    messages = _messages(ctx, command, at)
    entry = Entry(seq=run.seq, at=at, type=command.name, seat=run.actor.seat, undoes=run.undoes, redoes=run.redoes)
    for entity_id, change in changes.items():
        kind = run.installed.kinds.get((change.before or change.after or {})["kind"])
        if kind is None or kind.undoable:
            entry.changes[entity_id] = difference(change.after, change.before), difference(change.before, change.after)
    if command.undoable and (entry.changes or messages):
        entry.action = run.action
        entry.label = redact(ctx, run.label, ANY_GM) if run.label else command.label
        entry.sealed, entry.trace = run.sealed, run.trace.to_json()
        entry.messages = [change.after["id"] for change in messages if change.after]
    return Outcome(changes, messages, entry, _result(ctx, returned))


def _check_room(ctx: Context, changes: dict[str, Change]) -> None:
    spare = ctx.run.limits.entities - len(ctx.run.draft.state.entities)
    if len(changes) > spare and sum((old is None) - (new is None) for old, new in changes.values()) > max(spare, 0):
        raise Refusal(f"The table is full ({ctx.run.limits.entities:,} entities at most).", code="limit")
    if len(ctx.run.messages) > MESSAGES_PER_COMMIT:
        raise Refusal(f"That would write over {MESSAGES_PER_COMMIT:,} messages at once.", code="limit")


def _messages(ctx: Context, command: Command, at: int) -> list[Change]:
    run = ctx.run
    changes = []
    for index, message in enumerate(run.messages.values()):
        if message.id in run.unused_cards and (card := message.content.card):
            if not card.lines:
                continue
            # A title over lines that are all secret would show that something happened.
            readers = (line.stand_in or line for line in card.lines)
            message.seen_by &= reduce(or_, (line.seen_by or EVERYONE for line in readers))
        before = run.reopened.get(message.id)
        if before is None:
            message.seq, message.at, message.seat = run.seq, at, run.actor.seat
            message.position = run.seq * MESSAGES_PER_COMMIT + index
            message.author = ctx.peek(message.seat, "name") if message.seat else None
            message.action = run.action if command.undoable else None
        if card := message.content.card:
            for line in card.lines:
                line.step = line.step or run.seq
                if line.stand_in:
                    line.stand_in.step = line.step
        message.names = names_in(ctx, message.content.to_json()) | message.names
        if (after := message.to_json()) != before:
            changes.append(Change(before, after))
    return changes


def _result(ctx: Context, returned: object) -> Json:
    if isinstance(returned, Entity):
        return {"id": returned.id}
    if isinstance(returned, Model):
        result: Json = redact(ctx, returned.to_json(), ctx.actor) or {}
        return result
    return {}
