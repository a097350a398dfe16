"""A character: its characteristics, skills and derived values, its checks and its growth."""

from dropleaf_rules.almeta.character import age, checks, growth, influence, options, sheet, stats, traits  # noqa: F401  Importing registers.

plugins = [
    age.plugin,
    checks.plugin,
    growth.plugin,
    traits.plugin,
    options.start_at_maximum,
    options.appearance_influence,
]
