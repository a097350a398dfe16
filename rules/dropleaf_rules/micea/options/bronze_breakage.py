"""Bronze breaks on iron."""

from dropleaf import Context
from dropleaf_plugins.combat import Attack, Blow, disable
from dropleaf_plugins.inventory import Item
from dropleaf_rules.micea.book import option
from dropleaf_rules.micea.combat import arms
from dropleaf_rules.micea.combat.attacks import parried_with, row_of
from dropleaf_rules.micea.combat.formulas import broken_in_parry
from dropleaf_rules.micea.tables import WEAPONS

plugin = option(
    "bronze_breakage",
    "Bronze breaks on iron",
    "When bronze meets iron in a parry, the bronze blade breaks if its wielder rolled an even number.",
    arms.plugin.id,
)


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step != "defend" or not isinstance(blow, Attack) or not (blow.roll and blow.defence_roll):
        return
    if (guard := parried_with(ctx, blow)) is None or (row := row_of(ctx, blow)) is None:
        return
    broken = broken_in_parry(row, blow.roll.face, WEAPONS.at(ctx)[guard.ware or ""], blow.defence_roll.face)
    if item := {"attacker": ctx.find(Item, blow.weapon.item), "defender": guard}.get(broken):
        disable(ctx, item)
