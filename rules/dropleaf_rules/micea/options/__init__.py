"""The switches, one plugin each."""

from dropleaf_rules.micea.options import armour_wear, bronze_breakage

plugins = [bronze_breakage.plugin, armour_wear.plugin]
