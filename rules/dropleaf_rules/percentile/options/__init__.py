"""The rules that a GM can switch."""

from dropleaf_rules.percentile.options import fixed_damage, hit_locations, quick_kill

plugins = [hit_locations.plugin, fixed_damage.plugin, quick_kill.plugin]
