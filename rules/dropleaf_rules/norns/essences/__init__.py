"""Spiritual essences: ideals that are invoked with will and holiness, and invested in people and things."""

from dropleaf_rules.norns.essences import home, sheet, understanding  # noqa: F401  Importing registers.
from dropleaf_rules.norns.essences.plugin import plugin

plugins = [plugin, understanding.plugin, home.building, home.sample]
