"""Elemental wizardry, spirit shirts, and the two magics that share its builder."""

from dropleaf_rules.norns.wizardry import (  # noqa: F401  Importing registers.
    building,
    composing,
    dreams,
    schools,
    shadows,
    sheet,
    shirts,
    wardrobe,
)

plugins = [schools.plugin, shirts.plugin, dreams.plugin, shadows.plugin, building.plugin]
