"""Starting coins, armour that is made to order, and mending a shield."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import DAY, GM_ONLY, Arrival, Button, Character, Context, Data, Refusal, Seen, Tag, report, span_in_words
from dropleaf_plugins.combat import combatant_of, is_dead
from dropleaf_plugins.inventory import Item, carried
from dropleaf_plugins.wealth import currency, post, spend
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.character.skills import stored_rating
from dropleaf_rules.percentile.combat.arms import OneItem, Wear
from dropleaf_rules.percentile.gear.tables import SHIELDS, armour_pieces
from dropleaf_rules.percentile.gear.wares import wares

plugin = part("wealth", "Starting coins, the armourer and repairs.", "wealth", "percentile.gear")

_COINS_PER_POINT = 10


@plugin.data(Item)
class Order(Data):
    days_left: Annotated[int, Field(ge=0, le=10_000), Seen.OWNERS] = 0


def _give_purse(ctx: Context, character: Character) -> None:
    """Gear that it comes with has been paid for out of it."""
    catalogue = wares(ctx)
    spent = sum(ware.price or 0 for item in carried(ctx, character) if (ware := catalogue.get(item.ware or "")))
    post(ctx, character, max(0, stored_rating(ctx, character, "wealth") * _COINS_PER_POINT - spent), "Starting coins")


@plugin.hook
def react_percentile_built(ctx: Context, character: Character) -> None:
    _give_purse(ctx, character)


@plugin.hook
def react_character_created(ctx: Context, arrival: Arrival) -> None:
    if arrival.source == "new" and arrival.character.ready:
        _give_purse(ctx, arrival.character)


@plugin.hook
def decide_accounts_frozen(ctx: Context, character: Character) -> bool | None:
    return is_dead(ctx, character) or None


@plugin.hook
def react_bought(ctx: Context, item: Item) -> None:
    """What a character buys before joining the game was ordered in good time."""
    piece = armour_pieces(ctx).get(item.ware or "")
    if piece and (days := piece.armour.days_to_make) and ctx.get(Character, item.character).ready:
        ctx.data(item, Order).days_left = days
        ctx.card.say(f"It is made to order, and takes {span_in_words(days * DAY)}")
        _keep_making(ctx, item)


def _keep_making(ctx: Context, item: Item) -> None:
    if ctx.data(item, Order).days_left and not ctx.scheduled(work_a_day, item):
        ctx.schedule(work_a_day, OneItem(item=item.id), at=ctx.now + DAY, about=[item])


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    for item in carried(ctx, character):
        _keep_making(ctx, item)


@plugin.event
def work_a_day(ctx: Context, due: OneItem) -> None:
    item = ctx.get(Item, due.item)
    order = ctx.data(item, Order)
    order.days_left = max(0, order.days_left - 1)
    if order.days_left:
        ctx.schedule(work_a_day, due, at=ctx.now + DAY, about=[item])
    else:
        report(ctx, ctx.get(Character, item.character), f"{item.name} is ready", tone="good")


def _waiting(ctx: Context, item: Item) -> str | None:
    days = ctx.data(item, Order).days_left
    return f"Ready in {span_in_words(days * DAY)}" if days else None


@plugin.hook
def collect_equip_objections(ctx: Context, item: Item) -> Iterator[str]:
    if not item.equipped and (waiting := _waiting(ctx, item)):
        yield f"{item} is still being made. {waiting}."


def _mending_price(ctx: Context, item: Item) -> int | None:
    shield = SHIELDS.at(ctx).get(item.ware or "")
    return shield.mending if shield and ctx.data(item, Wear).dented else None


@plugin.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Tag | Button]:
    if waiting := _waiting(ctx, item):
        yield Tag(text=waiting, tone="warning")
        title = f"Deliver now: {item.name}"
        yield Button(
            label="Deliver now", title=title, command="percentile.deliver", args={"item": item.id}, seen_by=GM_ONLY
        )
    if (price := _mending_price(ctx, item)) is not None:
        label = f"Mend for {currency(ctx).show(price)}"
        yield Button(label=label, command="percentile.pay_to_mend", args={"item": item.id})


@plugin.command("percentile.deliver", "Deliver an order")
def deliver(ctx: Context, args: OneItem) -> None:
    item = ctx.get(Item, args.item)
    ctx.data(item, Order).days_left = 0
    ctx.cancel(work_a_day, item)


@plugin.command("percentile.pay_to_mend", "Have a shield mended", who="anyone")
def pay_to_mend(ctx: Context, args: OneItem) -> None:
    item = ctx.owned(Item, args.item)
    character = ctx.get(Character, item.character)
    if (price := _mending_price(ctx, item)) is None:
        raise Refusal(f"{item} needs no mending.")
    if combatant_of(ctx, character):
        raise Refusal("That must wait until the fight is over.")
    spend(ctx, character, price, f"Mending: {item.name}")
    ctx.data(item, Wear).dented = False
    ctx.post(f"{character} has a shield mended for {currency(ctx).show(price)}", seen_by=character.owners(ctx))
