"""The optional rules of creation, one to a module."""

from dropleaf_rules.mystic.creation.options import advanced_npcs, past_bonds, previous_play, random_race

plugins = [module.plugin for module in (random_race, past_bonds, advanced_npcs, previous_play)]
