"""Freeform: sheets that the GM designs, for any game that has no ruleset of its own."""

from dropleaf_rules.freeform import designer, editing, rolling, sheet, starter, turns  # noqa: F401  Importing registers.
from dropleaf_rules.freeform.plugin import plugin

plugins = [plugin, turns.plugin]
