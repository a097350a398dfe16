"""Advantages and disadvantages."""

from dropleaf_rules.mystic.traits import held, monthly, sheet  # noqa: F401  Importing `sheet` registers the rest.

plugins = [held.plugin, held.disadvantages, monthly.plugin]
