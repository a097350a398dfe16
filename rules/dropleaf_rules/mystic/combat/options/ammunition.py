"""Ammunition: shots are counted, and reloading takes time."""

from dropleaf import Context
from dropleaf_plugins.combat import Magazine
from dropleaf_plugins.inventory import Item
from dropleaf_rules.mystic.combat.plugin import combat_option
from dropleaf_rules.mystic.combat.weapons import SUPPLIES, WEAPONS

plugin = combat_option("ammunition", "Ammunition", "Count shots and missiles, and spend rounds reloading.", "inventory")


@plugin.hook
def decide_magazine(ctx: Context, item: Item) -> Magazine | None:
    row = WEAPONS.at(ctx).get(item.ware or "")
    if row and row.is_thrown:
        return Magazine(item.quantity, reload_rounds=0, thrown=True)
    if row is None or not row.shots:
        return None
    return Magazine(row.shots, row.reload or None, row.ammunition if row.ammunition in SUPPLIES.at(ctx) else None)


@plugin.hook
def decide_missile(ctx: Context, item: Item) -> str | None:
    row = WEAPONS.at(ctx).get(item.ware or "")
    return row.missile if row and row.missile in SUPPLIES.at(ctx) else None
