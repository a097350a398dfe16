"""A character's life outside a fight: being made, money, growing older and growing better."""

from dropleaf_rules.percentile.life import aging, creation, experience, money, npcs  # noqa: F401  Importing registers.

plugins = [creation.plugin, money.plugin, aging.plugin, experience.plugin]
