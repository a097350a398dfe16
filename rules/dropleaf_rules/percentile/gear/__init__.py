"""Weapons, armour and shields as things that are carried."""

from dropleaf_rules.percentile.gear import wares

plugins = [wares.plugin]
