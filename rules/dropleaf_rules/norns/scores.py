"""A character's characteristics as the rules read them, in this game or a host's."""

from typing import Annotated

from pydantic import Field

from dropleaf import (
    ANY_PLAYER,
    Breakdown,
    Character,
    Context,
    Data,
    Modifier,
    Need,
    Query,
    Refusal,
    Seen,
    borrowed,
    tally,
)
from dropleaf_plugins import combat
from dropleaf_rules.norns.book import book
from dropleaf_rules.norns.needs import CON, SIZ
from dropleaf_rules.norns.numbers import Percent, Score, line
from dropleaf_rules.norns.powers.plugin import powers


@book.data(Character)
class Body(Data):
    people: Annotated[str, Field(max_length=100), Seen.OWNERS] = "human"
    rolled: Annotated[dict[str, Score], Seen.OWNERS] = {}
    skills: Annotated[dict[str, Percent], Seen.OWNERS] = {}
    by_hand: Annotated[bool, Seen.OWNERS] = False  # The GM set a figure, so the dice no longer bound it.


@powers.data(Character)
class Changes(Data):
    """What magic has taken from each characteristic for good, or added. A host's own stats are never touched."""

    by: Annotated[dict[str, Annotated[int, Field(ge=-10_000, le=10_000)]], Seen.OWNERS] = {}


def target_of(need: Need) -> str:
    """What a modifier aims at to change this characteristic."""
    return f"norns_{need.id}"


def score(ctx: Context, character: Character, need: Need) -> Breakdown:
    if ctx.is_on(book.id):
        base = ctx.data(character, Body).rolled.get(need.id, need.average)
    else:
        base = borrowed(ctx, character, need)
    lines: list[Modifier] = [line(need.label, base)]
    if change := ctx.data(character, Changes).by.get(need.id):
        lines.append(line("Spent or lost" if change < 0 else "Gained", change))
    return tally(ctx, Query(target_of(need), character), lines)


def characteristic(ctx: Context, character: Character, need: Need) -> int:
    """As its player sees it, without secret modifiers."""
    return max(0, score(ctx, character, need).apparent(ANY_PLAYER))


def change(ctx: Context, character: Character, need: Need, amount: int) -> None:
    """For good, and said on the current card if there is one. At 0 CON it dies."""
    fights = ctx.is_on(combat.plugin.id) and character.ready
    health, before = combat.health_of(ctx, character) if fights else None, characteristic(ctx, character, need)
    changes, amount = ctx.data(character, Changes).by, max(amount, -before)
    changes[need.id] = changes.get(need.id, 0) + amount
    if ctx.has_card:
        ctx.card.say(f"{character}: {need.label} {before} → {before + amount}", seen_by=character.insiders(ctx))
    if health and need in (CON, SIZ):
        combat.settle(ctx, character, health)
        if need is CON and before + amount <= 0:
            combat.kill(ctx, character)


def sacrifice(ctx: Context, character: Character, need: Need, amount: int) -> None:
    """Gives up points willingly. Refused unless 1 POW, or 0 of anything else, is left."""
    spare = characteristic(ctx, character, need) - (need.id == "power")
    if amount > spare:
        raise Refusal(f"That takes {amount} {need.label} for good, and {character} can spare {max(0, spare)}.")
    if amount:
        change(ctx, character, need, -amount)
