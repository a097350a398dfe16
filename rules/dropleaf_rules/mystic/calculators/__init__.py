"""The formulas of characters and campaign life, for `dropleaf calc`. They ignore switches."""

from dropleaf_rules.mystic.calculators import building, living, past  # noqa: F401  Importing registers them.
