"""What fits in two hands, for the books that count them."""

from collections.abc import Iterator
from dataclasses import dataclass

from dropleaf import Character, Context
from dropleaf_plugins.inventory.items import Item, equipped, set_equipped
from dropleaf_plugins.inventory.plugin import plugin

_HANDS = 2


@dataclass(frozen=True, slots=True)
class Grip:
    hands: int = 1
    kept: bool = False  # It is the last to be put away, as a shield is.


@plugin.decides
def decide_grip(ctx: Context, item: Item) -> Grip | None:
    """How an item is held. With no answer, anything wielded takes one hand."""


def _grip(ctx: Context, item: Item) -> Grip:
    return decide_grip(ctx, item) or Grip(int(item.use == "wield"))


def _in_the_way(ctx: Context, item: Item) -> Iterator[Item]:
    if not (needed := _grip(ctx, item).hands):
        return
    free = _HANDS - needed
    held = [(other, _grip(ctx, other)) for other in equipped(ctx, ctx.get(Character, item.character))]
    for other, grip in sorted(held, key=lambda pair: pair[1].kept)[::-1]:
        if other is item or not grip.hands:
            continue
        if grip.hands > free:
            yield other
        else:
            free -= grip.hands


def hand_objections(ctx: Context, item: Item) -> Iterator[str]:
    if not item.equipped and any(_in_the_way(ctx, item)):
        yield f"{item} needs {'both hands' if _grip(ctx, item).hands > 1 else 'a free hand'}. Put something away first."


def make_room(ctx: Context, item: Item) -> list[Item]:
    """Puts away whatever leaves no hand for this item, the oldest first, and returns what it put away."""
    for other in (others := list(_in_the_way(ctx, item))):
        set_equipped(ctx, other, False)
    return others
