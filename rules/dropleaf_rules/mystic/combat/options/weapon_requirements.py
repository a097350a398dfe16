"""Weapon requirements: some take strength, or height."""

from collections.abc import Iterator

from dropleaf import Context
from dropleaf_plugins.combat import Attack
from dropleaf_rules.mystic.character import person_of, stat_breakdown
from dropleaf_rules.mystic.combat.arsenal import row_of
from dropleaf_rules.mystic.combat.formulas.hitting import requirement_objections
from dropleaf_rules.mystic.combat.plugin import combat_option

plugin = combat_option("weapon_requirements", "Weapon requirements", "Some weapons need a least Hardiness or height.")


@plugin.hook
def collect_attack_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    attacker, row = attack.attacker, row_of(ctx, attack.weapon)
    hardiness = stat_breakdown(ctx, attacker, "hardiness").apparent(ctx.actor) if row.min_hardiness else None
    return requirement_objections(row, hardiness, person_of(ctx, attacker).height_in)
