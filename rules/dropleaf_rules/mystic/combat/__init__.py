"""Mystic Earth's combat."""

from dropleaf_rules.mystic.combat import options, sequence  # noqa: F401  Importing a module registers what it holds.
from dropleaf_rules.mystic.combat.gear import outfit
from dropleaf_rules.mystic.combat.plugin import arms, plugin

plugins = [plugin, arms, *options.plugins]

__all__ = ["outfit", "plugins"]
