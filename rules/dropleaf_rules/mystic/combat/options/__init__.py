"""The optional rules of combat, one to a module."""

from dropleaf_rules.mystic.combat.options import aimed_blows, criticals

plugins = [module.plugin for module in (aimed_blows, criticals)]
