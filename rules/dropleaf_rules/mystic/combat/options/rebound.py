"""Rebound: armour that outmatches a blow hurts the fist, or may break the weapon."""

from dropleaf import Context
from dropleaf_plugins.combat import Attack, Blow, disable, hurt
from dropleaf_plugins.inventory import Item
from dropleaf_rules.mystic.combat.armour import armour_struck
from dropleaf_rules.mystic.combat.arsenal import row_of
from dropleaf_rules.mystic.combat.formulas.harming import rebounds, weapon_breaks
from dropleaf_rules.mystic.combat.plugin import combat_option

plugin = combat_option("rebound", "Rebound", "Armour that outmatches a blow hurts a bare hand, or may break a weapon.")


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step != "wound" or not isinstance(blow, Attack) or (struck := armour_struck(ctx, blow)) is None:
        return
    row = row_of(ctx, blow.weapon)
    if row.kind != "melee" or not rebounds(blow.damage, struck.rating):
        return
    seen_by = blow.attacker.audience(ctx)
    if row.family == "unarmed":
        ctx.card.say("The blow rebounds", tone="bad", seen_by=seen_by)
        hurt(ctx, blow.attacker, blow.damage)
    elif item := ctx.find(Item, blow.weapon.item):
        roll = ctx.roll("1d100", by=blow.attacker)
        breaks = weapon_breaks(int(roll.total), magic="magic" in blow.weapon.tags)
        ctx.card.say("The blow rebounds", roll=roll, verdict="Breaks" if breaks else "Holds", seen_by=seen_by)
        if breaks:
            disable(ctx, item)
