"""Races and bodies in play. They need no subsystem, and use those that are on."""

from dropleaf_rules.mystic.races import effects, sheet, shifting  # noqa: F401  Importing registers them.
from dropleaf_rules.mystic.races.plugin import plugin

plugins = [plugin]
