"""Chaos shaping: designing, shaping and binding a thing, and its powers in play."""

from dropleaf_rules.norns.chaos import (  # noqa: F401  Importing a module registers what it holds.
    binding,
    calculators,
    fixed,
    home,
    involuntary,
    sheet,
    taints,
)
from dropleaf_rules.norns.chaos.plugin import plugin

plugins = [plugin, taints.plugin, involuntary.plugin, fixed.plugin, taints.building, home.building, home.sample]
