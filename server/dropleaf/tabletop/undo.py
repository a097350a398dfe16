"""Undo and redo. Each is a new commit that writes old values back; nothing is ever run again."""

from typing import Annotated

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity, linked_ids, links
from dropleaf.engine.errors import Refusal, forbidden, not_found
from dropleaf.engine.history import Entry, History
from dropleaf.engine.model import Id, Model
from dropleaf.engine.patches import patched
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import Nothing, core
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.tokens import Token


class Undo(Model):
    action: Id | None = None
    step: int | None = None  # Takes the action back only to the prompt that this step answered.
    rewind: bool = False  # Also takes back the later actions that stand in the way.


class Undone(Model):
    action: str
    label: str | None  # Labels can name secrets, so only the GM gets them.


@core.command("table.undo", "Undo", who="anyone", undoable=False)
def undo(ctx: Context, args: Undo) -> Undone:
    history = History(ctx.run.archive.need_entries())
    steps = _steps_to_undo(ctx, history, args)
    closure = history.with_dependants(steps)
    if len(closure) > len(steps) and not (args.rewind and ctx.actor.gm):
        raise _in_the_way(ctx, history, steps, closure)
    _mark(ctx, closure, undone=True)
    for step in reversed(closure):
        for entity_id, (back, forth) in step.changes.items():
            current = ctx.run.draft.raw(entity_id)
            if current is None and back is not None and forth is not None:
                raise Refusal("What that changed has been deleted for good.", code="undo_conflict")
            ctx.run.draft.replace(entity_id, patched(current, back))
    _check_links(ctx, closure)
    ctx.run.undoes = [step.seq for step in closure]
    return Undone(action=steps[0].action or "", label=_label(history, steps[0]) if ctx.actor.gm else None)


@core.command("table.redo", "Redo", who="anyone", undoable=False)
def redo(ctx: Context, args: Nothing) -> Undone:
    history = History(ctx.run.archive.need_entries())
    mine = (entry for entry in reversed(history.undos) if ctx.actor.gm or entry.seat == ctx.actor.seat)
    last = next((entry for entry in mine if all(seq in history.undone for seq in entry.undoes)), None)
    if last is None:
        raise Refusal("There is nothing to redo.", code="nothing_to_redo")
    steps = [history.undone[seq] for seq in last.undoes]
    _check_may_touch(ctx, steps)
    _mark(ctx, steps, undone=False)
    for step in steps:
        for entity_id, (back, forth) in step.changes.items():
            current = ctx.run.draft.raw(entity_id)
            if current != (back if forth is None else patched(current, back)):
                raise Refusal("That has been changed since, so it cannot be redone.", code="undo_conflict")
            ctx.run.draft.replace(entity_id, patched(current, forth))
    _check_links(ctx, steps)
    ctx.run.redoes = last.undoes
    return Undone(action=steps[0].action or "", label=_label(history, steps[0]) if ctx.actor.gm else None)


class Past(Model):
    action: str
    label: str
    seat: str | None
    at: int


class Recent(Model):
    actions: list[Past]


class HowMany(Model):
    limit: Annotated[int, Field(ge=1, le=1000)] = 50


@core.command("table.history", "List what can be undone", undoable=False)
def list_history(ctx: Context, args: HowMany) -> Recent:
    firsts = [step for step in History(ctx.run.archive.need_entries()).latest_first() if str(step.seq) == step.action]
    return Recent(actions=[Past(action=str(s.seq), label=s.label, seat=s.seat, at=s.at) for s in firsts[: args.limit]])


def _steps_to_undo(ctx: Context, history: History, args: Undo) -> list[Entry]:
    actor = ctx.actor
    latest = next((step for step in history.latest_first() if actor.gm or step.seat == actor.seat), None)
    action = args.action or (latest.action if latest else None)
    if action is None:
        raise Refusal("There is nothing to undo.", code="nothing_to_undo")
    steps = history.steps(action)
    if not any(actor.gm or step.seat == actor.seat for step in steps):
        if any(s.action == action and (actor.gm or s.seat == actor.seat) for s in history.undone.values()):
            raise Refusal("That has already been undone.", code="already_undone")
        raise not_found("action to undo")
    if not actor.gm:
        if latest is None or latest.action != action:
            raise forbidden("You can only undo your last action. The GM can undo any.")
        if any(step.sealed or step.seat != actor.seat for step in steps):
            raise forbidden("Your last action rolled dice or revealed something, so only the GM can undo it.")
        _check_may_touch(ctx, steps)
    if args.step is None:
        return steps
    if args.step not in (seqs := [step.seq for step in steps]):
        raise Refusal("That has already been undone.", code="already_undone")
    return steps[seqs.index(args.step) :]


def _check_may_touch(ctx: Context, steps: list[Entry]) -> None:
    for entity_id in () if ctx.actor.gm else {key for step in steps for key in step.changes}:
        entity = ctx.find(Entity, entity_id)
        if entity and not (ctx.sees(entity) and ctx.actor.within(entity.owners(ctx))):
            raise _only_the_gm()


def _only_the_gm() -> Refusal:
    return forbidden("Other things depend on that now, so only the GM can change it back.")


def _in_the_way(ctx: Context, history: History, steps: list[Entry], closure: list[Entry]) -> Refusal:
    if not ctx.actor.gm:
        return _only_the_gm()
    later = {step.action: _label(history, step) for step in closure if step.action != steps[0].action}
    named = "; ".join(list(later.values())[:3]) + (f"; and {len(later) - 3} more" if len(later) > 3 else "")
    details = {"actions": [{"action": action, "label": label} for action, label in later.items()]}
    message = f"Later actions depend on that: {named}. Rewind to undo them too."
    return Refusal(message, code="undo_conflict", details={**details, "action": steps[0].action})


def _label(history: History, step: Entry) -> str:
    first = int(step.action or 0)
    return (history.standing.get(first) or history.undone.get(first) or step).label


def _mark(ctx: Context, steps: list[Entry], *, undone: bool) -> None:
    seqs = {step.seq for step in steps}
    for message in ctx.run.reopen([key for step in steps for key in step.messages]):
        marked = set(message.undone_steps)
        message.undone_steps = sorted(marked | seqs if undone else marked - seqs)
        message.undone = message.seq in message.undone_steps


def _check_links(ctx: Context, steps: list[Entry]) -> None:
    """Opening what was restored also migrates it, and fails if it no longer fits its model."""
    kinds = [kind for kind in ctx.run.installed.kinds.values() if links(kind)]
    for entity_id in {key for step in steps for key in step.changes}:
        if entity := ctx.find(Entity, entity_id):
            if isinstance(entity, Character | Token) and not ctx.find(Seat, entity.owner):
                entity.owner = None  # Undo does not bring back a revoked seat.
            broken = any(ctx.run.draft.raw(target) is None for target in linked_ids(type(entity), entity.__dict__))
        else:
            broken = ctx.run.draft.raw(entity_id) is None and any(ctx.ids(kind, of=entity_id) for kind in kinds)
        if broken:
            raise Refusal("That would leave something pointing at what is no longer there.", code="undo_conflict")
