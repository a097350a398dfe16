"""Conditions: stunned, bleeding, dead. Those with a duration end on the clock, in a fight or out of one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from dropleaf import Character, Context, Entity, Link, Model, Modifier, Query, Refusal, Seen, Tone
from dropleaf_plugins.combat.encounter import combatant_of, round_seconds, rounds_in_words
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
    tone: Tone = "bad"
    drain: str | None = None  # A roll of damage that it does every round, past all armour.
    voluntary: bool = False  # A stance, such as taking cover, which owners switch on the sheet.
    lasting: bool = False  # Time does not heal it, so it goes with the character into a copy or a file.


@plugin.entity
class Condition(Entity):
    kind = "condition"
    portable = True

    character: Annotated[str, Seen.OWNERS, Link.PART_OF]
    type: Annotated[str, Seen.OWNERS]
    label: Annotated[str, Seen.OWNERS]
    until: int | None = None

    def travels(self, ctx: Context) -> bool:
        """One whose rule is off is kept, here as on the table."""
        kind = condition_types(ctx).get(self.type)
        return self.until is None and (kind is None or kind.lasting)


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
def react_condition_started(ctx: Context, condition: Condition) -> None:
    """A character has a condition that it did not have."""


@plugin.reacts
def react_condition_drains(ctx: Context, condition: Condition, dice: str) -> None:
    """A round has passed with a condition that has a `drain`."""


@plugin.reacts
def react_condition_ended(ctx: Context, ended: Ended) -> None:
    """A condition ran out or was cured."""


_COMMON = (
    ConditionType("stunned", "Stunned", "Cannot act or defend.", can_act=False, can_defend=False),
    ConditionType("unconscious", "Unconscious", "Cannot act or defend.", can_act=False, can_defend=False),
    ConditionType("surprised", "Surprised", "Cannot act or defend.", can_act=False, can_defend=False),
    ConditionType("bleeding", "Bleeding", "Loses 1 each round until treated.", drain="1"),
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

    Rounds are the victim's: one that has acted starts counting with the next round.
    """
    if (kind := condition_types(ctx).get(type_id)) is None:
        raise Refusal(f'There is no condition called "{type_id[:40]}".', code="invalid")
    if rounds is not None:
        combatant = combatant_of(ctx, character)
        seconds = (rounds + (combatant is not None and combatant.has_acted)) * round_seconds(ctx)
    until = None if seconds is None else ctx.now + seconds
    label = label or kind.label
    condition = next((c for c in ctx.all(Condition, of=character) if (c.type, c.label) == (type_id, label)), None)
    if condition is not None:
        if condition.until is not None and (until is None or until > condition.until):
            end_at(ctx, condition, until)
        return condition
    condition = ctx.add(Condition(character=character.id, type=type_id, label=label))
    if ctx.has_card:
        span = "" if rounds is None else f" for {rounds_in_words(rounds)}"
        seen_by = character.audience(ctx) if kind.obvious else character.insiders(ctx)
        ctx.card.say(f"{character}: {label.lower()}{span}", tone=kind.tone, seen_by=seen_by)
    if kind.drain and not find_condition(ctx, character, "dead"):
        every = round_seconds(ctx)
        ctx.schedule(drain, Timer(condition=condition.id), at=ctx.now + every, every=every, about=[condition])
    end_at(ctx, condition, until)
    react_condition_started(ctx, condition)
    return condition


def say_about(ctx: Context, character: Character, text: str, otherwise: str, *, tone: Tone = "plain") -> None:
    """A line on the card for a character's insiders. Those who only see it get `otherwise`; the rest, nothing."""
    ctx.card.say(text, tone=tone, seen_by=character.insiders(ctx), otherwise=otherwise)
    if stand_in := ctx.card.lines[-1].stand_in:
        stand_in.seen_by = character.audience(ctx)


class Timer(Model):
    condition: str


def end_at(ctx: Context, condition: Condition, until: int | None) -> None:
    ctx.cancel(expire, condition)
    condition.until = until
    if until is not None:
        ctx.schedule(expire, Timer(condition=condition.id), at=until, about=[condition])


@plugin.event
def drain(ctx: Context, timer: Timer) -> None:
    condition = ctx.get(Condition, timer.condition)
    if (kind := condition_types(ctx).get(condition.type)) and kind.drain:
        react_condition_drains(ctx, condition, kind.drain)
    else:
        end_condition(ctx, condition)


@plugin.event
def expire(ctx: Context, timer: Timer) -> None:
    end_condition(ctx, ctx.get(Condition, timer.condition), expired=True)


def cure(ctx: Context, character: Character, type_id: str) -> None:
    while condition := find_condition(ctx, character, type_id):
        end_condition(ctx, condition)


def end_condition(ctx: Context, condition: Condition, *, expired: bool = False) -> None:
    if ctx.find(Condition, condition.id) is None:
        return
    ctx.delete(condition)
    react_condition_ended(ctx, Ended(ctx.get(Character, condition.character), condition.type, expired))


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    for _, kind in conditions_of(ctx, query.character):
        yield from kind.modifiers
