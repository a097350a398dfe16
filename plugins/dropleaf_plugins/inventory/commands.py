"""Adding, equipping and dropping items."""

from typing import Annotated

from pydantic import Field

from dropleaf import Character, Context, Edit, Id, Model, Name, Refusal
from dropleaf_plugins.inventory.items import Item, Ware, collect_equip_objections, find_ware, give, set_equipped
from dropleaf_plugins.inventory.plugin import plugin

Quantity = Annotated[int, Field(ge=1, le=1_000_000)]


class NewWare(Model):
    character: Id
    ware: Id
    quantity: Quantity = 1
    equipped: bool = False


@plugin.command("item.add", "Give an item")
def add_item(ctx: Context, args: NewWare) -> Item:
    character, ware = ctx.get(Character, args.character), find_ware(ctx, args.ware)
    ctx.describe(f"Give {character}: {ware.name}")
    return give(ctx, character, ware, quantity=args.quantity, equipped=args.equipped and ware.use != "carry")


class NewThing(Model):
    character: Id
    name: Name
    quantity: Quantity = 1


@plugin.command("item.write", "Note down an item", who="anyone")
def write_item(ctx: Context, args: NewThing) -> Item:
    """Something with a name and no rules, which a player may add for themselves."""
    item = give(ctx, ctx.owned(Character, args.character), Ware("", args.name, ""), quantity=args.quantity)
    item.ware = None
    return item


class Equip(Edit[bool]):
    item: Id


@plugin.command("item.equip", "Equip an item", who="anyone")
def equip_item(ctx: Context, args: Equip) -> None:
    item = ctx.owned(Item, args.item)
    if item.use == "carry":
        raise Refusal(f"{item} can be neither wielded nor worn.")
    if not ctx.actor.gm and args.value != item.equipped and (objections := collect_equip_objections(ctx, item)):
        raise Refusal(objections[0])
    ctx.describe(f"{'Equip' if args.value else 'Put away'} {item}")
    set_equipped(ctx, item, args.value)


class Count(Edit[int]):
    item: Id


@plugin.command("item.count", "Change an item's count", who="anyone")
def count_item(ctx: Context, args: Count) -> None:
    item = ctx.owned(Item, args.item)
    quantity = args.replacing(item.quantity)
    if not 1 <= quantity <= 1_000_000:
        raise Refusal("The count must be from 1 to 1,000,000.", code="invalid")
    if (item.ware or item.issued) and quantity > item.quantity and not ctx.actor.gm:
        raise Refusal("Only the GM can add to that.", code="forbidden")
    item.quantity = quantity


class Handover(Model):
    item: Id
    to: Id
    quantity: Quantity | None = None  # Left out: all of them.


@plugin.command("item.give", "Hand over an item", who="anyone")
def hand_over(ctx: Context, args: Handover) -> Item:
    item, taker = ctx.owned(Item, args.item), ctx.seen(Character, args.to)
    giver, quantity = ctx.get(Character, item.character), args.quantity or item.quantity
    if giver is taker and quantity == item.quantity:
        raise Refusal(f"{giver} already has that.")
    if unready := [each for each in (giver, taker) if not each.ready]:
        raise Refusal(f"{unready[0]} is still being made.")
    if quantity > item.quantity:
        raise Refusal(f"{giver} has only {item.quantity:,}.")
    if item.equipped and not ctx.actor.gm and (objections := collect_equip_objections(ctx, item)):
        raise Refusal(objections[0])
    what = item.name if quantity == 1 else f"{item.name} ×{quantity:,}"
    ctx.post(f"{giver} hands {taker}: {what}", seen_by=giver.owners(ctx) | taker.owners(ctx))
    if quantity < item.quantity:
        item.quantity -= quantity
        item = ctx.add(item.model_copy(update={"id": "", "quantity": quantity, "equipped": False}, deep=True))
    set_equipped(ctx, item, False)
    item.character = taker.id
    return item


class OneItem(Model):
    item: Id


@plugin.command("item.drop", "Drop an item", who="anyone")
def drop_item(ctx: Context, args: OneItem) -> None:
    item = ctx.owned(Item, args.item)
    ctx.describe(f"Drop {item.name}")
    ctx.delete(item)
