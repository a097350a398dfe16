"""Armour wear: what a piece absorbs comes off its capacity, until it is repaired."""

from collections.abc import Iterator

from dropleaf import HOUR, Button, Character, Context, Id, Model, Refusal
from dropleaf_plugins.checks import prepare
from dropleaf_plugins.combat import Blow, begin_action, combatant_of, durability_left, override_field, wear_down
from dropleaf_plugins.inventory import Item
from dropleaf_plugins.wealth import spend
from dropleaf_rules.mystic.combat.armour import armour_struck
from dropleaf_rules.mystic.combat.gear import carrying
from dropleaf_rules.mystic.combat.plugin import combat_option
from dropleaf_rules.mystic.combat.weapons import ARMOUR

plugin = combat_option("armour_wear", "Armour wear", "Armour loses capacity as it absorbs damage.", "inventory")

_RESTORED = 10
_SUPPLIES_PERCENT = 5


@plugin.hook
def decide_durability(ctx: Context, item: Item) -> int | None:
    return row.capacity if (row := ARMOUR.at(ctx).get(item.ware or "")) else None


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "soak" and (struck := armour_struck(ctx, blow)) and struck.wears:
        wear_down(ctx, struck.item, min(struck.rating, blow.damage))


@plugin.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Button]:
    if (most := decide_durability(ctx, item)) and 0 < (durability_left(ctx, item) or 0) < most:
        title, args = f"Repair {item.name}", {"item": item.id}
        yield Button(label="Repair", title=title, command="mystic.repair", args={**args}, fields=[override_field()])


class Repair(Model):
    item: Id
    override: bool = False


class Workbench(Model):
    item: Id
    restored: int


@plugin.command("mystic.repair", "Repair armour", who="anyone")
def repair(ctx: Context, args: Repair) -> None:
    item = ctx.owned(Item, args.item)
    character, row = ctx.get(Character, item.character), ARMOUR.at(ctx).get(item.ware or "")
    left = durability_left(ctx, item)
    if row is None or left == row.capacity:
        raise Refusal(f"{item} needs no repair.")
    if ctx.scheduled(finish_repair, item):
        raise Refusal(f"{item} is being worked on. That takes an hour.")
    objections = ["That cannot be done in the middle of a fight."] if combatant_of(ctx, character) else []
    if not left:
        objections.append(f"{item} is worn out, and past repair.")
    if not carrying(ctx, character, "repair_kit"):
        objections.append(f"{character} needs an armour repair kit.")
    begin_action(ctx, character, "repair", f"{character} repairs {item.name}", objections, override=args.override)

    if ctx.is_on("wealth") and character.party and not (args.override and ctx.actor.gm):
        spend(ctx, character, row.price * _SUPPLIES_PERCENT, f"Supplies to repair {item.name}")  # Dollars to cents.
    passed = prepare(ctx, character, "armour_repair").roll(ctx, "Armour Repair").passed
    ctx.schedule(finish_repair, Workbench(item=item.id, restored=_RESTORED * passed), at=ctx.now + HOUR, about=[item])
    ctx.card.say(f"{'It will be mended' if passed else 'It can be tried again'} in an hour", tone="muted")


@plugin.event
def finish_repair(ctx: Context, workbench: Workbench) -> None:
    wear_down(ctx, ctx.get(Item, workbench.item), -workbench.restored)
