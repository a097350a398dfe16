"""Reserves that magic is paid from. What is stored is the amount spent, so a new maximum needs no bookkeeping."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from dropleaf import (
    ANY_PLAYER,
    DAY,
    HOUR,
    Breakdown,
    Character,
    Context,
    Data,
    Edit,
    Id,
    Model,
    Refusal,
    Seen,
    report_total,
)
from dropleaf_plugins.magic.castings import casting_of, stored_spells
from dropleaf_plugins.magic.fights import fight_is_on, fighter
from dropleaf_plugins.magic.plugin import plugin
from dropleaf_plugins.magic.spells import Count

NIGHT_HOURS = 8
_DAWN = 6 * HOUR


@dataclass(frozen=True, slots=True)
class Pool:
    id: str
    label: str
    maximum: Breakdown
    regained: Callable[[int], int]  # By so many hours of sleep.
    maximum_label: str = "Maximum"
    on_token: bool = True
    unbroken_hours: int | None = None  # It refills after this long undisturbed, at any time of day, not at dawn.


@plugin.data(Character)
class Reserves(Data):
    spent: Annotated[dict[str, Count], Seen.OWNERS] = {}
    spent_at: Annotated[int, Seen.NOBODY] = 0
    rested_until: Annotated[int, Seen.NOBODY] = 0


@plugin.collects
def collect_pools(ctx: Context, character: Character) -> Iterable[Pool]:
    """A character's reserves. Every sheet asks, so be quick about those with none."""
    return ()


def pools_of(ctx: Context, character: Character, ids: Sequence[str]) -> list[Pool]:
    found = {pool.id: pool for pool in collect_pools(ctx, character)} if ids else {}
    return [found[key] for key in ids if key in found]


def held_back(ctx: Context, character: Character, pool: Pool) -> int:
    return sum(each.held_back for each in stored_spells(ctx, character) if each.spell.pools[:1] == [pool.id])


def shown_maximum(pool: Pool) -> int:
    return max(0, pool.maximum.apparent(ANY_PLAYER))


def left_in(ctx: Context, character: Character, pool: Pool, *, as_shown: bool = False) -> int:
    most = shown_maximum(pool) if as_shown else pool.maximum.total
    return max(0, most - ctx.data(character, Reserves).spent.get(pool.id, 0))


def available(ctx: Context, character: Character, ids: Sequence[str], *, as_shown: bool = False) -> int:
    return sum(left_in(ctx, character, pool, as_shown=as_shown) for pool in pools_of(ctx, character, ids))


def spend(ctx: Context, character: Character, ids: Sequence[str], amount: int) -> int:
    """Takes what there is, from each pool in turn, and says so on the current card. Returns how much that was."""
    reserves, paid = ctx.data(character, Reserves), 0
    for pool in pools_of(ctx, character, ids):
        before = left_in(ctx, character, pool, as_shown=True)
        if (part := min(amount - paid, left_in(ctx, character, pool))) > 0:
            paid += part
            reserves.spent[pool.id], reserves.spent_at = reserves.spent.get(pool.id, 0) + part, ctx.now
            text = f"{character} spends {part}: {pool.label} {before} → {max(0, before - part)}"
            ctx.card.say(text, seen_by=character.insiders(ctx))
    ctx.cancel(rested, character)
    schedule_nights(ctx, character)
    return paid


def _regain(ctx: Context, character: Character, hours: int) -> list[tuple[Pool, int]]:
    spent, gains = ctx.data(character, Reserves).spent, []
    for pool in collect_pools(ctx, character):
        gain = max(0, min(pool.regained(hours), spent.get(pool.id, 0) - held_back(ctx, character, pool)))
        if gain:
            spent[pool.id] -= gain
        gains.append((pool, gain))
    schedule_nights(ctx, character)
    return gains


class Sleeper(Model):
    character: Id


def schedule_nights(ctx: Context, character: Character) -> None:
    """Only those with something to regain are on the clock, so a long jump costs nothing once they are full."""
    spent = ctx.data(character, Reserves).spent
    pools = collect_pools(ctx, character) if any(spent.values()) else []
    pools = [pool for pool in pools if spent.get(pool.id, 0) > held_back(ctx, character, pool)]
    _schedule_unbroken_rest(ctx, character, pools)
    if not any(pool.regained(NIGHT_HOURS) and not pool.unbroken_hours for pool in pools):
        ctx.cancel(wake, character)
    elif not ctx.scheduled(wake, character):
        dawn = ctx.now + DAY - (ctx.now - _DAWN) % DAY
        ctx.schedule(wake, Sleeper(character=character.id), at=dawn, every=DAY, about=[character])


def _schedule_unbroken_rest(ctx: Context, character: Character, pools: list[Pool]) -> None:
    waits = [pool.unbroken_hours for pool in pools if pool.unbroken_hours and pool.regained(pool.unbroken_hours)]
    if not waits:
        ctx.cancel(rested, character)
    elif not ctx.scheduled(rested, character):
        ctx.schedule(rested, Sleeper(character=character.id), at=ctx.now + min(waits) * HOUR, about=[character])


def disturb(ctx: Context, character: Character) -> None:
    """The rest that it needs starts again from now."""
    reserves = ctx.data(character, Reserves)
    if any(reserves.spent.values()):
        reserves.spent_at = ctx.now
        ctx.cancel(rested, character)
        schedule_nights(ctx, character)


@plugin.event
def rested(ctx: Context, sleeper: Sleeper) -> None:
    character = ctx.get(Character, sleeper.character)
    spent = ctx.data(character, Reserves).spent
    for pool in collect_pools(ctx, character):
        if pool.unbroken_hours:
            owed = spent.get(pool.id, 0) - held_back(ctx, character, pool)
            if (gain := min(owed, pool.regained(pool.unbroken_hours))) > 0:
                spent[pool.id] -= gain
                report_total(ctx, character, f"{pool.label} regained", gain)
    schedule_nights(ctx, character)


@plugin.event
def wake(ctx: Context, sleeper: Sleeper) -> None:
    """A night counts from the last spell or the last rest, whichever is later."""
    character = ctx.get(Character, sleeper.character)
    reserves = ctx.data(character, Reserves)
    hours = min(NIGHT_HOURS, (ctx.now - max(reserves.spent_at, reserves.rested_until)) // HOUR)
    if hours > 0 and not fight_is_on(ctx) and not casting_of(ctx, character):
        for pool, gain in _regain(ctx, character, hours):
            report_total(ctx, character, f"{pool.label} regained", gain)


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    schedule_nights(ctx, character)


def begin_rest(ctx: Context, character: Character, title: str, hours: int) -> None:
    """Starts its card. The clock is the GM's, so the hours are booked: a player cannot rest through them twice."""
    reserves = ctx.data(character, Reserves)
    if not character.ready:
        raise Refusal(f"{character} is still being made.")
    if fighter(ctx, character) or casting_of(ctx, character):
        raise Refusal(f"{character} is too busy to rest.")
    if reserves.rested_until > ctx.now and not ctx.actor.gm:
        raise Refusal(f"{character} is already resting, until {ctx.calendar.with_time(reserves.rested_until)}.")
    reserves.rested_until = ctx.now + hours * HOUR
    ctx.post(f"{character} {title} for {hours} hour{'s' * (hours != 1)}", seen_by=character.insiders(ctx))


def recharge(ctx: Context, character: Character, hours: int) -> None:
    """Gives what so many hours of sleep give, and says so on the current card."""
    for pool, gain in _regain(ctx, character, hours):
        now = left_in(ctx, character, pool, as_shown=True)
        ctx.card.say(f"{pool.label} {max(0, now - gain)} → {now}", tone="good" if gain else "muted")


@plugin.reacts
def react_slept(ctx: Context, character: Character, hours: int) -> None:
    """A character has chosen to sleep for so long. Its card is open."""


class Sleep(Model):
    character: Id
    hours: Annotated[int, Field(ge=1, le=24)] = NIGHT_HOURS


@plugin.command("magic.sleep", "Sleep", who="anyone")
def sleep(ctx: Context, args: Sleep) -> None:
    character = ctx.owned(Character, args.character)
    begin_rest(ctx, character, "sleeps", args.hours)
    recharge(ctx, character, args.hours)
    react_slept(ctx, character, args.hours)


class SetPool(Edit[Count]):
    character: Id
    pool: Id


@plugin.command("magic.set_pool", "Set a reserve of magic", who="anyone")
def set_pool(ctx: Context, args: SetPool) -> None:
    character = ctx.owned(Character, args.character)
    if not (pools := pools_of(ctx, character, [args.pool])):
        raise Refusal(f'{character} has no reserve called "{args.pool[:40]}".', code="invalid")
    pool, before = pools[0], left_in(ctx, character, pools[0], as_shown=True)
    if (value := args.replacing(before)) > (most := shown_maximum(pool) - held_back(ctx, character, pool)):
        raise Refusal(f"{pool.label} can be {max(0, most)} at most.", code="invalid")
    ctx.data(character, Reserves).spent[pool.id] = shown_maximum(pool) - value
    ctx.post(f"{character}: {pool.label} {before} → {value}, set by hand", seen_by=character.insiders(ctx))
    schedule_nights(ctx, character)
