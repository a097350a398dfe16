"""Hit locations: an unaimed shot lands somewhere, as if aimed there."""

from typing import Literal

from dropleaf import Context, RuleTable
from dropleaf_plugins.combat import Attack, Blow, Location, Struck
from dropleaf_rules.mystic.combat.arsenal import row_of
from dropleaf_rules.mystic.combat.plugin import combat_option
from dropleaf_rules.mystic.combat.weapons import TABLES, RolledRow, row_rolled

plugin = combat_option(
    "hit_locations", "Hit locations", "Roll where an unaimed missile or bullet lands.", default_on=False
)


class HitLocation(RolledRow):
    place: Literal["none", "abdomen", "arm", "leg", "head", "groin", "eye"] = "none"


LOCATIONS = plugin.table(RuleTable("hit location", HitLocation, TABLES / "hit_locations.toml"))


@plugin.hook
def decide_location(ctx: Context, blow: Blow) -> Struck | None:
    unaimed = isinstance(blow, Attack) and blow.options.get("aim", "none") == "none"
    if not unaimed or row_of(ctx, blow.weapon).kind == "melee":
        return None
    roll = ctx.roll("1d100", by=blow.attacker)
    row = row_rolled(LOCATIONS.at(ctx).values(), int(roll.total))
    return Struck(Location(id=row.place, label=row.name), roll) if row else None
