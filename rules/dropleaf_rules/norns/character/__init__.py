"""Characteristics, peoples and skills."""

from dropleaf_rules.norns.character import checks, rising

plugins = [checks.plugin, rising.plugin]
