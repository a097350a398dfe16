"""Armour wears out by what it stops, and can be mended for a fee."""

from collections.abc import Iterator

from dropleaf import Context, Tag
from dropleaf_plugins.combat import Blow, durability_left, wear_down
from dropleaf_plugins.inventory import Item
from dropleaf_rules.micea.book import option
from dropleaf_rules.micea.combat import arms
from dropleaf_rules.micea.combat.formulas import stopped_by
from dropleaf_rules.micea.numbers import up
from dropleaf_rules.micea.tables import ARMOUR, figures

plugin = option(
    "armour_wear",
    "Armour wears out",
    "Each piece of armour, and each shield, can stop only so much before it is ruined.",
    arms.plugin.id,
)


@plugin.hook
def decide_durability(ctx: Context, item: Item) -> int | None:
    piece = ARMOUR.at(ctx).get(item.ware or "")
    return piece.max_damage if piece else None


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "soak":
        struck = arms.layers_struck(ctx, blow)
        for (item, _), amount in zip(struck, stopped_by(blow.damage, [layer for _, layer in struck]), strict=True):
            wear_down(ctx, item, amount)


@plugin.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Tag]:
    if durability_left(ctx, item) == 0:
        yield Tag(text="Ruined", tone="bad")


@plugin.hook
def decide_mending_price(ctx: Context, item: Item) -> int | None:
    piece = ARMOUR.at(ctx).get(item.ware or "")
    if piece is None or durability_left(ctx, item) == piece.max_damage:
        return None
    return up((piece.price or 0) * figures(ctx).mending_percent, 100)
