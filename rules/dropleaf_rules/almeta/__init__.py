"""AlMeta: percentile fantasy. From the AlMeta wiki, which derives from Powers & Perils by Richard Snider."""

from dropleaf_rules.almeta import calculators, character, combat, creation, gear, magic, samples, talents  # noqa: F401  Importing registers.
from dropleaf_rules.almeta.book import book

plugins = [book, *character.plugins, *gear.plugins, *creation.plugins, *combat.plugins, magic.plugin, *talents.plugins]
