"""Making a character: the builder's steps and budgets, random characters, and the check on files."""

from dropleaf_rules.mystic.creation import finishing, gifts, legality, options, steps  # noqa: F401  They register.
from dropleaf_rules.mystic.creation.plugin import plugin

plugins = [plugin, gifts.plugin, *options.plugins]
