"""Wares that are made to order. The days left are kept on the item, so that they travel with a character."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import DAY, GM_ONLY, Button, Character, Context, Data, Id, Model, Seen, Tag, report, span_in_words
from dropleaf_plugins.inventory import Item, carried
from dropleaf_plugins.wealth.plugin import plugin


@plugin.data(Item)
class Order(Data):
    days_left: Annotated[int, Field(ge=0, le=10_000), Seen.OWNERS] = 0


class OneItem(Model):
    item: Id


@plugin.decides
def decide_days_to_make(ctx: Context, item: Item) -> int | None:
    """How long after it is bought an item can be used."""


@plugin.hook
def react_bought(ctx: Context, item: Item) -> None:
    """What a character buys before joining the game was ordered in good time."""
    character = ctx.get(Character, item.character)
    if character.ready and (days := decide_days_to_make(ctx, item)):
        ctx.data(item, Order).days_left = days
        ctx.card.say(f"It is made to order, and takes {span_in_words(days * DAY)}")
        keep_making(ctx, character)


def keep_making(ctx: Context, character: Character) -> None:
    for item in carried(ctx, character):
        if ctx.data(item, Order).days_left and not ctx.scheduled(work_a_day, item):
            ctx.schedule(work_a_day, OneItem(item=item.id), at=ctx.now + DAY, about=[item])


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


@plugin.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Tag | Button]:
    if waiting := _waiting(ctx, item):
        yield Tag(text=waiting, tone="warning")
        title = f"Deliver now: {item.name}"
        yield Button(label="Deliver now", title=title, command="shop.deliver", args={"item": item.id}, seen_by=GM_ONLY)


@plugin.command("shop.deliver", "Deliver an order")
def deliver(ctx: Context, args: OneItem) -> None:
    item = ctx.get(Item, args.item)
    ctx.data(item, Order).days_left = 0
    ctx.cancel(work_a_day, item)
