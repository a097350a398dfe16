"""Damage is counted here; the book says what it means. Falling, dying, death and recovery follow from its answer."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from dropleaf import Amount, Arrival, Character, Context, Data, Id, Model, Seen, report_total
from dropleaf_plugins.combat.conditions import (
    Condition,
    Ended,
    afflict,
    conditions_of,
    cure,
    end_at,
    end_condition,
    find_condition,
    say_about,
)
from dropleaf_plugins.combat.encounter import round_seconds
from dropleaf_plugins.combat.plugin import plugin

_MOST_DAMAGE = 1_000_000
_WOUNDS_REMEMBERED = 20


@plugin.data(Character)
class Wounds(Data):
    damage: Annotated[Amount, Seen.OWNERS] = 0
    temporary: Annotated[Amount, Seen.OWNERS] = 0
    untreated: Annotated[list[int], Seen.NOBODY] = []  # When each wound that awaits first aid was taken.


@dataclass(frozen=True, slots=True)
class Health:
    label: str
    current: int
    max: int
    word: str | None = None  # How hurt it looks, to anyone.
    conscious: bool = True
    rounds_to_live: int | None = None  # Set while dying.
    dead: bool = False
    unexplained: int = 0  # The part of `current` and `max` that comes from secret modifiers, and is never shown.

    @property
    def shown(self) -> int:
        return self.current - self.unexplained


@dataclass(frozen=True, slots=True)
class HealthChange:
    character: Character
    before: Health
    after: Health


@dataclass(frozen=True, slots=True)
class Recovery:
    """`amount` comes back each time that `seconds` have passed."""

    id: str
    amount: int
    seconds: int
    temporary: bool = False  # It takes away temporary damage instead.


@plugin.decides
def decide_health(ctx: Context, character: Character) -> Health | None:
    """What a character's `Wounds` amount to."""


@plugin.reacts
def react_health_changed(ctx: Context, change: HealthChange) -> None:
    """Damage was taken or healed, by any means."""


@plugin.collects
def collect_recoveries(ctx: Context, character: Character) -> Iterable[Recovery]:
    """How a wounded character heals with time. Asked again whenever one falls due."""
    return ()


def health_of(ctx: Context, character: Character) -> Health:
    return decide_health(ctx, character) or Health("Damage", -ctx.data(character, Wounds).damage, 0)


def is_dead(ctx: Context, character: Character) -> bool:
    return find_condition(ctx, character, "dead") is not None


def hurt(
    ctx: Context, character: Character, amount: int, *, temporary: bool = False, cause: str | None = None
) -> Health:
    """Takes damage that is past all armour, says so on the current card, and returns the health that is left.

    Harm with a `cause`, such as bleeding, comes from an old wound and is not a new one to treat.
    """
    wounds = ctx.data(character, Wounds)
    before = health_of(ctx, character)
    if temporary:
        wounds.temporary = min(_MOST_DAMAGE, wounds.temporary + amount)
    else:
        wounds.damage = min(_MOST_DAMAGE, wounds.damage + amount)
        if amount and cause is None:
            wounds.untreated = [*wounds.untreated, ctx.now][-_WOUNDS_REMEMBERED:]
    after = health_of(ctx, character)
    if ctx.has_card:
        left = f"{after.label} {before.shown} → {after.shown}"
        left = f"{wounds.temporary} temporary in all" if temporary else left
        text = f"{character} takes {amount}{f' ({cause})' if cause else ''}: {left}"
        plainly = f"{character} is {cause or 'wounded'}" if amount else f"{character} is unharmed"
        say_about(ctx, character, text if amount else plainly, plainly, tone="bad" if amount else "muted")
    _settle(ctx, character, before, after)
    return after


def heal(ctx: Context, character: Character, amount: int, *, temporary: bool = False, overheal: bool = False) -> int:
    """Returns how much was healed. It does nothing for the dead."""
    wounds = ctx.data(character, Wounds)
    owed = wounds.temporary if temporary else wounds.damage
    healed = min(amount, owed + _MOST_DAMAGE) if overheal and not temporary else max(0, min(amount, owed))
    if not healed or is_dead(ctx, character):
        return 0
    before = health_of(ctx, character)
    if temporary:
        wounds.temporary -= healed
    else:
        wounds.damage -= healed
    settle(ctx, character, before)
    return healed


def kill(ctx: Context, character: Character) -> None:
    for condition, kind in conditions_of(ctx, character):
        if kind.drain or kind.id in ("dying", "down", "stunned", "unconscious", "surprised"):
            end_condition(ctx, condition)
    afflict(ctx, character, "dead")
    ctx.cancel(recover, character)


def revive(ctx: Context, character: Character) -> None:
    """Brings back the dead, with as many of their wounds as they can bear without dying again."""
    wounds, before = ctx.data(character, Wounds), health_of(ctx, character)

    def is_mortal(damage: int) -> bool:
        wounds.damage = damage
        health = health_of(ctx, character)
        return health.dead or health.rounds_to_live is not None

    wounds.damage = max(0, bisect_left(range(wounds.damage + 1), True, key=is_mortal) - 1)
    cure(ctx, character, "dead")
    settle(ctx, character, before)


def settle(ctx: Context, character: Character, before: Health) -> None:
    """Call it after anything that changes what `decide_health` answers."""
    _settle(ctx, character, before, health_of(ctx, character))


def _settle(ctx: Context, character: Character, before: Health, after: Health) -> None:
    if after.dead:
        kill(ctx, character)
    elif before.dead:
        cure(ctx, character, "dead")
    if not is_dead(ctx, character):
        if after.conscious:
            cure(ctx, character, "down")
        else:
            afflict(ctx, character, "down")
        _settle_dying(ctx, character, after)
    if (wounds := ctx.data(character, Wounds)).damage <= 0:
        wounds.untreated = []
    react_health_changed(ctx, HealthChange(character, before, after))
    schedule_recovery(ctx, character)


def _settle_dying(ctx: Context, character: Character, health: Health) -> None:
    dying = find_condition(ctx, character, "dying")
    if health.rounds_to_live is None:
        cure(ctx, character, "dying")
    elif dying is None:
        afflict(ctx, character, "dying", rounds=health.rounds_to_live)
    elif dying.until is not None:
        # A new wound can bring death nearer, but never restarts the count.
        end_at(ctx, dying, min(dying.until, ctx.now + health.rounds_to_live * round_seconds(ctx)))


@plugin.hook
def react_character_created(ctx: Context, arrival: Arrival) -> None:
    """A copy or an import can arrive wounded, with nothing on the clock."""
    wounds = ctx.data(arrival.character, Wounds)
    if wounds.damage > 0 or wounds.temporary > 0:
        settle(ctx, arrival.character, health_of(ctx, arrival.character))


@plugin.hook
def decide_accounts_frozen(ctx: Context, character: Character) -> bool | None:
    return is_dead(ctx, character) or None


@plugin.hook
def react_condition_ended(ctx: Context, ended: Ended) -> None:
    if ended.type == "dying" and ended.expired:
        kill(ctx, ended.character)


@plugin.hook
def react_condition_drains(ctx: Context, condition: Condition, dice: str) -> None:
    character = ctx.get(Character, condition.character)
    if decide_health(ctx, character) is None:
        end_condition(ctx, condition)  # Death would never put an end to it.
    else:
        hurt(ctx, character, max(0, math.floor(ctx.roll(dice).total)), cause=condition.label.lower())


class Mending(Model):
    character: Id
    recovery: str


def _recoveries(ctx: Context, character: Character) -> dict[str, Recovery]:
    wounds = ctx.data(character, Wounds)
    if (wounds.damage <= 0 and wounds.temporary <= 0) or is_dead(ctx, character):
        return {}
    return {
        each.id: each
        for each in collect_recoveries(ctx, character)
        if each.amount > 0 and (wounds.temporary if each.temporary else wounds.damage) > 0
    }


def schedule_recovery(ctx: Context, character: Character) -> None:
    """Only the wounded have anything on the clock, so a long jump costs nothing once they are well."""
    due = _recoveries(ctx, character)
    for event in ctx.scheduled(recover, character):
        if recovery := due.pop(str(event.payload["recovery"]), None):
            if event.due > ctx.now + recovery.seconds:
                due[recovery.id] = recovery
                ctx.delete(event)
        else:
            ctx.delete(event)
    for recovery in due.values():
        mending = Mending(character=character.id, recovery=recovery.id)
        ctx.schedule(recover, mending, at=ctx.now + max(1, recovery.seconds), about=[character])


@plugin.event
def recover(ctx: Context, mending: Mending) -> None:
    character = ctx.get(Character, mending.character)
    if recovery := _recoveries(ctx, character).get(mending.recovery):
        healed = heal(ctx, character, recovery.amount, temporary=recovery.temporary)
        what = "Temporary damage" if recovery.temporary else health_of(ctx, character).label
        report_total(ctx, character, f"{what} healed", healed)
    else:
        schedule_recovery(ctx, character)
