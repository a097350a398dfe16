"""The shop sells every ware that has a price."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field, JsonValue

from dropleaf import (
    Button,
    Character,
    Context,
    Figure,
    Id,
    Model,
    Note,
    Number,
    Refusal,
    Row,
    Rows,
    Search,
    Tag,
    Widget,
)
from dropleaf_plugins.inventory import (
    Item,
    Ware,
    collect_equip_objections,
    collect_wares,
    equipped,
    find_ware,
    give,
    set_equipped,
)
from dropleaf_plugins.wealth.ledger import account_of, credit_of, spend
from dropleaf_plugins.wealth.money import currency
from dropleaf_plugins.wealth.plugin import WealthSettings, plugin

_ROWS_SHOWN = 60
_SHUT = "The GM has closed the shop for now."


@plugin.decides
def decide_price(ctx: Context, character: Character, ware: Ware) -> int | None:
    """What this character pays for one, if not the ware's own price."""


@plugin.collects
def collect_purchase_objections(ctx: Context, character: Character, ware: Ware) -> Iterable[str]:
    """Why this character cannot buy it. The GM can still hand it over."""
    return ()


@plugin.reacts
def react_bought(ctx: Context, item: Item) -> None:
    """An item has been paid for."""


def _price(ctx: Context, character: Character, ware: Ware) -> int | None:
    return ware.price if (price := decide_price(ctx, character, ware)) is None else price


class Purchase(Model):
    character: Id
    ware: Id
    quantity: Annotated[int, Field(ge=1, le=10_000)] = 1


@plugin.command("shop.buy", "Buy something", who="anyone")
def buy(ctx: Context, args: Purchase) -> Item:
    character, ware = ctx.owned(Character, args.character), find_ware(ctx, args.ware)
    if not (ctx.settings(WealthSettings).shop_open or ctx.actor.gm):
        raise Refusal(_SHUT)
    if (price := _price(ctx, character, ware)) is None:
        raise Refusal(f"{ware.name} is not for sale.")
    if objections := collect_purchase_objections(ctx, character, ware):
        raise Refusal(objections[0])
    count = args.quantity * ware.bundle
    what = ware.name if count == 1 else f"{ware.name} ×{count}"
    spend(ctx, character, price * args.quantity, what)
    ctx.post(f"{character} buys {what} for {currency(ctx).show(price * args.quantity)}", seen_by=character.owners(ctx))
    react_bought(ctx, item := give(ctx, character, ware, quantity=count))
    empty_handed = all(each.use != "wield" for each in equipped(ctx, character))
    if item.use == "wield" and empty_handed and not collect_equip_objections(ctx, item):
        set_equipped(ctx, item, True)  # Or its buyer's first attack is a punch.
    return item


class ShopSearch(Search):
    character: Id


@plugin.look("shop.browse", "Look round the shop", who="anyone")
def browse(ctx: Context, args: ShopSearch) -> Iterator[Widget]:
    character, show = ctx.owned(Character, args.character), currency(ctx).show
    yield Figure(label="Money", text=show(account_of(ctx, character).balance))
    if credit := credit_of(ctx, character).limit:
        yield Figure(label="Credit", text=show(credit))
    if not ctx.settings(WealthSettings).shop_open:
        yield Note(text=_SHUT, tone="warning")
    wares = {ware.id: ware for ware in collect_wares(ctx)}.values()
    priced = [(ware, _price(ctx, character, ware)) for ware in wares if args.finds(ware.group, ware.name, ware.detail)]
    found = [(ware, price) for ware, price in priced if price is not None]
    yield Rows(rows=[_row(ctx, character, *each) for each in found[:_ROWS_SHOWN]], empty="Nothing matches.")
    if len(found) > _ROWS_SHOWN:
        yield Note(text=f"{len(found) - _ROWS_SHOWN} more. Search, or choose a kind, to see them.", tone="muted")


def _row(ctx: Context, character: Character, ware: Ware, price: int) -> Row:
    tag = Tag(text=currency(ctx).show(price) + (f" for {ware.bundle}" if ware.bundle > 1 else ""))
    row = Row(id=ware.id, title=ware.name, detail=ware.detail, widgets=[tag])
    if objections := collect_purchase_objections(ctx, character, ware):
        row.detail = objections[0]
        return row
    args: dict[str, JsonValue] = {"character": character.id, "ware": ware.id}
    button = Button(label="Buy", title=f"Buy {ware.name}", command="shop.buy", args=args)
    if ware.stacks:
        label = f"Lots of {ware.bundle}" if ware.bundle > 1 else "How many"
        button.fields = [Number(name="quantity", label=label, value=1, min=1, max=10_000)]
    row.widgets.append(button)
    return row
