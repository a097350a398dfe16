"""Conditions: stunned, bleeding, dead. Those with a duration end on the clock, in a fight or out of one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from dropleaf import Character, Context, Entity, Event, Link, Model, Modifier, Query, Refusal
from dropleaf_plugins.combat.encounter import combatant_of, round_seconds
from dropleaf_plugins.combat.plugin import plugin


@dataclass(frozen=True, slots=True)
class ConditionType:
    id: str
    label: str
    hint: str
    can_act: bool = True
    can_defend: bool = True
    modifiers: Sequence[Modifier] = ()  # Each needs a `target`.
    obvious: bool = True  # Shown to all who see the character, not just its insiders.


@plugin.entity
class Condition(Entity):
    kind = "condition"

    character: Annotated[str, Link.PART_OF]
    type: str
    label: str
    until: int | None = None


@dataclass(frozen=True, slots=True)
class Ended:
    character: Character
    type: str
    expired: bool  # It ran its course, rather than being cured.


@plugin.collects
def collect_condition_types(ctx: Context) -> Iterable[ConditionType]:
    """The conditions of this game. A later one with the same id replaces an earlier."""
    return ()


@plugin.reacts
def react_condition_ended(ctx: Context, ended: Ended) -> None:
    """A condition ran out or was cured."""


_COMMON = (
    ConditionType("stunned", "Stunned", "Cannot act or defend.", can_act=False, can_defend=False),
    ConditionType("unconscious", "Unconscious", "Cannot act or defend.", can_act=False, can_defend=False),
    ConditionType("down", "Down", "Out cold from wounds, until they heal.", can_act=False, can_defend=False),
    ConditionType("dying", "Dying", "Dies when the time runs out, unless healed."),
    ConditionType("dead", "Dead", "The GM can take this off.", can_act=False, can_defend=False),
)


def condition_types(ctx: Context) -> dict[str, ConditionType]:
    return {kind.id: kind for kind in (*_COMMON, *collect_condition_types(ctx))}


def conditions_of(ctx: Context, character: Character) -> list[tuple[Condition, ConditionType]]:
    """One whose plugin is off is kept, and does nothing."""
    held = ctx.all(Condition, of=character)
    types = condition_types(ctx) if held else {}
    return [(condition, types[condition.type]) for condition in held if condition.type in types]


def find_condition(ctx: Context, character: Character, type_id: str) -> Condition | None:
    return next((condition for condition in ctx.all(Condition, of=character) if condition.type == type_id), None)


def unable_to_act(ctx: Context, character: Character) -> str | None:
    """The label of the gravest condition that keeps it from acting."""
    blocking = [condition for condition, kind in conditions_of(ctx, character) if not kind.can_act]
    return max(blocking, key=lambda condition: condition.type == "dead").label if blocking else None


def can_defend(ctx: Context, character: Character) -> bool:
    return all(kind.can_defend for _, kind in conditions_of(ctx, character))


def afflict(
    ctx: Context,
    character: Character,
    type_id: str,
    *,
    rounds: int | None = None,
    seconds: int | None = None,
    label: str | None = None,
) -> Condition:
    """Without a duration it lasts until cured. Given again, the longer duration stands.

    Rounds are the victim's: one that has had its turn starts counting with the next round.
    """
    if (kind := condition_types(ctx).get(type_id)) is None:
        raise Refusal(f'There is no condition called "{type_id[:40]}".', code="invalid")
    if rounds is not None:
        combatant = combatant_of(ctx, character)
        seconds = (rounds + (combatant is not None and combatant.phase == "done")) * round_seconds(ctx)
    until = None if seconds is None else ctx.now + seconds
    label = label or kind.label
    condition = next((c for c in ctx.all(Condition, of=character) if (c.type, c.label) == (type_id, label)), None)
    if condition is None:
        condition = ctx.add(Condition(character=character.id, type=type_id, label=label))
        if ctx.has_card:
            span = "" if rounds is None else f" for {rounds} round{'s' * (rounds != 1)}"
            seen_by = character.audience(ctx) if kind.obvious else character.insiders(ctx)
            ctx.card.say(f"{character}: {label.lower()}{span}", tone="bad", seen_by=seen_by)
    elif condition.until is None or (until is not None and until <= condition.until):
        return condition
    end_at(ctx, condition, until)
    return condition


class Timer(Model):
    condition: str


def end_at(ctx: Context, condition: Condition, until: int | None) -> None:
    for event in ctx.all(Event, of=condition):
        if event.continuation == expire.name:
            ctx.delete(event)
    condition.until = until
    if until is not None:
        ctx.schedule(expire, Timer(condition=condition.id), at=until, about=[condition])


@plugin.event
def expire(ctx: Context, timer: Timer) -> None:
    end_condition(ctx, ctx.get(Condition, timer.condition), expired=True)


def cure(ctx: Context, character: Character, type_id: str) -> None:
    while condition := find_condition(ctx, character, type_id):
        end_condition(ctx, condition)


def end_condition(ctx: Context, condition: Condition, *, expired: bool = False) -> None:
    ctx.delete(condition)
    react_condition_ended(ctx, Ended(ctx.get(Character, condition.character), condition.type, expired))


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    for _, kind in conditions_of(ctx, query.character):
        yield from kind.modifiers
