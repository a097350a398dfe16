"""Armour wears out by what it stops, and can be mended for a fee."""

from collections.abc import Iterator

from dropleaf import Button, Character, Context, Id, Model, Refusal, Tag
from dropleaf_plugins.combat import Blow, combatant_of, durability_left, wear_down
from dropleaf_plugins.inventory import Item
from dropleaf_plugins.wealth import currency, spend
from dropleaf_rules.micea.book import option
from dropleaf_rules.micea.combat import arms
from dropleaf_rules.micea.combat.formulas import stopped_by
from dropleaf_rules.micea.numbers import up
from dropleaf_rules.micea.tables import ARMOUR, Armour, figures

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


def _damaged(ctx: Context, item: Item) -> Armour | None:
    piece = ARMOUR.at(ctx).get(item.ware or "")
    return piece if piece and durability_left(ctx, item) != piece.max_damage else None


def _fee(ctx: Context, piece: Armour) -> int:
    return up((piece.price or 0) * figures(ctx).mending_percent, 100) if ctx.is_on("wealth") else 0


@plugin.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Tag | Button]:
    if piece := _damaged(ctx, item):
        if durability_left(ctx, item) == 0:
            yield Tag(text="Ruined", tone="bad")
        label = f"Mend for {currency(ctx).show(fee)}" if (fee := _fee(ctx, piece)) else "Mend"
        yield Button(label=label, title=f"{label}: {item.name}", command="micea.mend", args={"item": item.id})


class OneItem(Model):
    item: Id


@plugin.command("micea.mend", "Mend armour", who="anyone")
def mend(ctx: Context, args: OneItem) -> None:
    item = ctx.owned(Item, args.item)
    character = ctx.get(Character, item.character)
    if (piece := _damaged(ctx, item)) is None:
        raise Refusal(f"{item} needs no mending.")
    if combatant_of(ctx, character):
        raise Refusal("There is no time for that in a fight.")
    spend(ctx, character, _fee(ctx, piece), f"Mending: {item.name}")
    ctx.post(f"{character} has armour mended", seen_by=character.owners(ctx))
    wear_down(ctx, item, -piece.max_damage)
