"""A character in play: its scores, sheet, rolls, advantages and advances."""

from dropleaf_rules.micea.character import advancing, checks, gifts, luck, sheet  # noqa: F401  Importing registers.

plugins = [checks.plugin, gifts.plugin, luck.plugin, advancing.plugin]
