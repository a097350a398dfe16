"""Mystic Earth's magic."""

from dropleaf_rules.mystic.magic import (  # noqa: F401  Importing a module registers what it holds.
    building,
    calculators,
    casting,
    innate,
    learning,
    options,
    samples,
    sheet,
    study_calculators,
)
from dropleaf_rules.mystic.magic.building import casting_rank
from dropleaf_rules.mystic.magic.mages import add_capacity, add_spell_rank, make_mage
from dropleaf_rules.mystic.magic.plugin import plugin

plugins = [plugin, innate.plugin, building.plugin, learning.plugin, *options.plugins]

__all__ = ["add_capacity", "add_spell_rank", "casting_rank", "make_mage", "plugins"]
