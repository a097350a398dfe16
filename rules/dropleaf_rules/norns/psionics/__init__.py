"""Psionics: eight areas, their powers, and shields."""

from dropleaf_rules.norns.psionics import building, mind, sheet, using  # noqa: F401  Importing registers.

plugins = [mind.plugin, building.plugin]
