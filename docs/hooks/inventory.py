"""An example of each hook of inventory, which the reference prints and the tests play."""

from collections.abc import Iterator

from dropleaf import Character, Context, Plugin, Tag, report
from dropleaf_plugins.inventory import Grip, Item, Ware

plugin = Plugin("inventory_hooks", title="Examples", description="One of each hook.", requires=["inventory"])

WARES = [Ware("sling", "Sling", "Weapons", use="wield", price=10), Ware("stones", "Stones", "Weapons", stacks=True)]


@plugin.hook
def collect_equip_objections(item: Item) -> Iterator[str]:
    if item.equipped and item.name.startswith("Cursed"):
        yield "It will not come off."


@plugin.hook
def collect_item_widgets(item: Item) -> Iterator[Tag]:
    if item.quantity >= 20:
        yield Tag(text="Bulky", tone="warning")


@plugin.hook
def collect_wares() -> list[Ware]:
    return WARES


@plugin.hook
def decide_grip(item: Item) -> Grip | None:
    return Grip(hands=2) if item.ware == "sling" else None


@plugin.hook
def react_equipped(ctx: Context, item: Item) -> None:
    if item.equipped:
        report(ctx, ctx.get(Character, item.character), f"Takes up: {item.name}")
