"""Making characters: in the builder, at random, and from a file."""

from dropleaf_rules.norns.creation import steps, strangers  # noqa: F401  Importing registers.
from dropleaf_rules.norns.creation.draft import plugin

plugins = [plugin, strangers.arming]
