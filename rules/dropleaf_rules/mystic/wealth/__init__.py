"""Money, possessions and work."""

from dropleaf_rules.mystic.wealth import goods, jobs, living, sheet, starting  # noqa: F401  Importing registers them.

plugins = [goods.plugin, living.plugin, jobs.plugin]
