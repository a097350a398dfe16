"""Items, and the wares that a book makes them from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import (
    GM_ONLY,
    Amount,
    Audience,
    Button,
    Character,
    Context,
    Figure,
    Link,
    Model,
    Named,
    Refusal,
    Seen,
    Tag,
)
from dropleaf_plugins.inventory.plugin import plugin

Use = Literal["wield", "wear", "carry"]


@dataclass(frozen=True, slots=True)
class Ware:
    """A kind of item that the game knows."""

    id: str
    name: str
    group: str
    use: Use = "carry"
    detail: str | None = None
    price: int | None = None  # In the smallest coin. None: not for sale.
    stacks: bool = False  # Several make one line, since none has a state of its own.
    bundle: int = 1  # How many the price buys.


class Property(Model):
    target: str
    label: str
    amount: Amount


@plugin.entity
class Item(Named):
    """A book keeps an item's wear, load and the like on it as plugin data."""

    kind = "item"
    portable = True

    character: Annotated[str, Seen.OWNERS, Link.PART_OF]
    ware: Annotated[str | None, Seen.OWNERS] = None
    use: Annotated[Use, Seen.OWNERS] = "carry"
    detail: Annotated[str | None, Seen.OWNERS] = None
    quantity: Annotated[int, Field(ge=1, le=10**12), Seen.OWNERS] = 1
    equipped: Annotated[bool, Seen.OWNERS] = False
    issued: Annotated[bool, Seen.OWNERS] = False  # The GM made it, with or without secrets, so no player adds to it.

    true_name: str = ""
    secret_note: str = ""
    properties: list[Property] = []
    known_to: Annotated[list[str], Seen.NOBODY] = []  # Seats.
    revealed: bool = False

    def audience(self, ctx: Context) -> Audience:
        return Audience.of(owner) if (owner := ctx.peek(self.character, "owner")) else GM_ONLY

    def owners(self, ctx: Context) -> Audience:
        return self.audience(ctx)


@plugin.collects
def collect_wares(ctx: Context) -> Iterable[Ware]:
    """The game's weapons, armour and goods. This is called often, so yield from a list made once."""
    return ()


@plugin.collects
def collect_item_widgets(ctx: Context, item: Item) -> Iterable[Figure | Tag | Button]:
    """What shows on an item's line of the sheet: its wear, its load, a button to use it."""
    return ()


@plugin.collects
def collect_equip_objections(ctx: Context, item: Item) -> Iterable[str]:
    """Why a player cannot take this item up, or put it away, just now. `item.equipped` is as it was."""
    return ()


@plugin.reacts
def react_equipped(ctx: Context, item: Item) -> None:
    """An item was taken up or put away, by hand or by a rule."""


def find_ware(ctx: Context, ware_id: str) -> Ware:
    """The last with this id, so that a more specific plugin can replace a ware."""
    if found := [ware for ware in collect_wares(ctx) if ware.id == ware_id]:
        return found[-1]
    raise Refusal(f'There is no item called "{ware_id[:40]}" in this game.', code="invalid")


def give(ctx: Context, character: Character, ware: Ware, *, quantity: int = 1, equipped: bool = False) -> Item:
    if ware.stacks and (pile := next((item for item in carried(ctx, character) if item.ware == ware.id), None)):
        pile.quantity += quantity
        return pile
    item = Item(character=character.id, name=ware.name, ware=ware.id, use=ware.use, detail=ware.detail)
    item.quantity, item.equipped = quantity, equipped
    return ctx.add(item)


def use_up(ctx: Context, item: Item, quantity: int = 1) -> None:
    item.quantity -= quantity
    if item.quantity <= 0:
        ctx.delete(item)


def carried(ctx: Context, character: Character) -> list[Item]:
    return ctx.all(Item, of=character)


def equipped(ctx: Context, character: Character) -> list[Item]:
    return [item for item in carried(ctx, character) if item.equipped]


def set_equipped(ctx: Context, item: Item, on: bool) -> None:
    if item.equipped != on:
        item.equipped = on
        react_equipped(ctx, item)
