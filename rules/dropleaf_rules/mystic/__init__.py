"""Mystic Earth."""

from dropleaf_rules.mystic import character, combat, magic, samples  # noqa: F401  Importing `samples` registers them.
from dropleaf_rules.mystic.root import root

plugins = [root, *character.plugins, *combat.plugins, *magic.plugins]
