"""The optional rules of combat, one to a module."""

from dropleaf_rules.mystic.combat.options import (
    aimed_blows,
    ammunition,
    armour_wear,
    criticals,
    disarming,
    full_auto,
    fumbles,
    head_damage,
    hit_locations,
    rebound,
    weapon_readying,
    weapon_requirements,
)

plugins = [
    aimed_blows.plugin,
    ammunition.plugin,
    armour_wear.plugin,
    criticals.plugin,
    disarming.plugin,
    full_auto.plugin,
    fumbles.plugin,
    head_damage.plugin,
    hit_locations.plugin,
    rebound.plugin,
    weapon_readying.plugin,
    weapon_requirements.plugin,
]
