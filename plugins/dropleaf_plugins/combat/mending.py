"""Having an item mended for a price, between fights. It is free while wealth is off."""

from collections.abc import Iterator

from dropleaf import GM_ONLY, Button, Character, Context, Refusal, Toggle
from dropleaf_plugins.combat.encounter import combatant_of
from dropleaf_plugins.combat.items import OneItem, Upkeep, wear_down
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.inventory import Item
from dropleaf_plugins.wealth import currency, spend


@plugin.decides
def decide_mending_price(ctx: Context, item: Item) -> int | None:
    """What it costs to have an item mended, if it needs that."""


@plugin.reacts
def react_mended(ctx: Context, item: Item) -> None:
    """An item has been mended, and its wear is gone."""


def _for(ctx: Context, price: int) -> str:
    return f" for {currency(ctx).show(price)}" if price and ctx.is_on("wealth") else ""


def mend_button(ctx: Context, item: Item) -> Iterator[Button]:
    if (price := decide_mending_price(ctx, item)) is not None:
        label = f"Mend{_for(ctx, price)}"
        free = Toggle(name="free", label="Free, even in a fight", seen_by=GM_ONLY)
        yield Button(
            label=label, title=f"{label}: {item.name}", command="item.mend", args={"item": item.id}, fields=[free]
        )


class Mend(OneItem):
    free: bool = False


@plugin.command("item.mend", "Have an item mended", who="anyone")
def mend(ctx: Context, args: Mend) -> None:
    item = ctx.owned(Item, args.item)
    character, free = ctx.get(Character, item.character), args.free and ctx.actor.gm
    if (price := decide_mending_price(ctx, item)) is None:
        raise Refusal(f"{item} needs no mending.")
    if combatant_of(ctx, character) and not free:
        raise Refusal("There is no time for that in a fight.")
    if price := 0 if free or not ctx.is_on("wealth") else price:
        spend(ctx, character, price, f"Mending: {item.name}")
    ctx.post(f"{character} has {item.name} mended{_for(ctx, price)}", seen_by=character.owners(ctx))
    wear_down(ctx, item, -ctx.data(item, Upkeep).wear)
    react_mended(ctx, item)
