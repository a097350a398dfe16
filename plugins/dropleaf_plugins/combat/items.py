"""What fighting does to an item: shots spent, wear, and being broken or knocked away."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from dropleaf import GM_ONLY, Button, Character, Context, Data, Figure, Id, Model, Number, Refusal, Seen, Tag
from dropleaf_plugins.combat.encounter import combatant_of, round_seconds, rounds_in_words
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.inventory import Item, set_equipped

Tally = Annotated[int, Field(ge=0, le=1_000_000)]


@plugin.data(Item)
class Upkeep(Data):
    spent: Annotated[Tally, Seen.OWNERS] = 0
    wear: Annotated[Tally, Seen.OWNERS] = 0
    broken: Annotated[bool, Seen.OWNERS] = False
    # These two end on the clock, so they stay behind when a character is copied.
    reloading: Annotated[bool, Seen.NOBODY] = False
    mishap: Annotated[str | None, Seen.NOBODY] = None


@dataclass(frozen=True, slots=True)
class Magazine:
    shots: int
    reload_rounds: int | None  # None: it cannot be reloaded.
    ammunition: str | None = None  # The ware of which a reload uses one. The GM's own characters never run out.
    per_shot: bool = False  # A reload uses one for each shot instead, and loads only as many as are carried.
    thrown: bool = False  # Its shots are the weapons themselves. They are fetched, by the end of the fight at latest.


@plugin.decides
def decide_magazine(ctx: Context, item: Item) -> Magazine | None:
    """How many shots a weapon holds, if they are counted."""


@plugin.decides
def decide_missile(ctx: Context, item: Item) -> str | None:
    """For a weapon with no magazine, such as a bow: the ware that each shot uses. The GM's own never run out."""


@plugin.decides
def decide_durability(ctx: Context, item: Item) -> int | None:
    """How much wear an item can take, if it wears."""


def shots_left(ctx: Context, item: Item) -> int | None:
    magazine = decide_magazine(ctx, item)
    return None if magazine is None else max(0, magazine.shots - ctx.data(item, Upkeep).spent)


def durability_left(ctx: Context, item: Item) -> int | None:
    most = decide_durability(ctx, item)
    return None if most is None else max(0, most - ctx.data(item, Upkeep).wear)


def wear_down(ctx: Context, item: Item, amount: int) -> None:
    """A negative amount mends it. Either way, the current card says so."""
    if (most := decide_durability(ctx, item)) is None:
        return
    upkeep = ctx.data(item, Upkeep)
    before = max(0, most - upkeep.wear)
    after = min(most, max(0, before - amount))
    upkeep.wear = most - after
    if after != before and ctx.has_card:
        seen_by = ctx.get(Character, item.character).insiders(ctx)
        ctx.card.say(f"{item.name}: capacity {before} → {after}", tone="muted", seen_by=seen_by)


class OneItem(Model):
    item: Id


def disable(ctx: Context, item: Item, mishap: str | None = None, *, rounds: int = 1) -> None:
    """Takes an item out of use: broken for good, or for some rounds after a mishap such as "Jammed"."""
    character, upkeep = ctx.get(Character, item.character), ctx.data(item, Upkeep)
    set_equipped(ctx, item, False)
    if mishap is None:
        upkeep.broken, text = True, "broken"
    else:
        upkeep.mishap, text = mishap, f"{mishap.lower()}, for {rounds_in_words(rounds)}"
        combatant = combatant_of(ctx, character)
        seconds = (rounds + (combatant is not None and combatant.has_acted)) * round_seconds(ctx)
        ctx.cancel(recover_item, item)
        ctx.schedule(recover_item, OneItem(item=item.id), at=ctx.now + seconds, about=[item])
    if ctx.has_card:
        ctx.card.say(f"{character}'s {item.name} is {text}", tone="bad", seen_by=character.audience(ctx))


@plugin.event
def recover_item(ctx: Context, payload: OneItem) -> None:
    ctx.data(ctx.get(Item, payload.item), Upkeep).mishap = None


def fault_of(ctx: Context, item: Item) -> str | None:
    """A mishap counts only during a fight: afterwards there is time to put it right."""
    upkeep = ctx.data(item, Upkeep)
    if upkeep.broken:
        return "Broken"
    return upkeep.mishap if upkeep.mishap and combatant_of(ctx, ctx.get(Character, item.character)) else None


def item_widgets(ctx: Context, item: Item) -> Iterator[Figure | Tag | Button]:
    if fault := fault_of(ctx, item):
        yield Tag(text=fault, tone="bad")
        title = f"Put {item.name} right"
        yield Button(label="Put right", title=title, command="item.restore", args={"item": item.id}, seen_by=GM_ONLY)
    if (most := decide_durability(ctx, item)) is not None:
        left = max(0, most - ctx.data(item, Upkeep).wear)
        yield Figure(label="Capacity", text=f"{left} of {most}")
        yield Button(
            label="Set capacity",
            title=f"Set the capacity of {item.name}",
            command="item.set_capacity",
            args={"item": item.id},
            fields=[Number(label="Capacity", value=left, min=0, max=most)],
            seen_by=GM_ONLY,
        )


@plugin.command("item.restore", "Put an item right")
def restore(ctx: Context, args: OneItem) -> None:
    item = ctx.get(Item, args.item)
    upkeep = ctx.data(item, Upkeep)
    upkeep.broken, upkeep.mishap = False, None
    ctx.cancel(recover_item, item)
    ctx.describe(f"Put {item} right")


class Capacity(OneItem):
    value: Tally


@plugin.command("item.set_capacity", "Set an item's capacity")
def set_capacity(ctx: Context, args: Capacity) -> None:
    item = ctx.get(Item, args.item)
    if (most := decide_durability(ctx, item)) is None or args.value > most:
        raise Refusal(f"{item} does not wear." if most is None else f"{item} has a capacity of {most} at most.")
    ctx.data(item, Upkeep).wear = most - args.value
    ctx.describe(f"Set the capacity of {item}")
