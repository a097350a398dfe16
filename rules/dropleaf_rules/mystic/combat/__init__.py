"""Mystic Earth's combat."""

from dropleaf_rules.mystic.combat import (  # noqa: F401  Importing a module registers what it holds.
    blasts,
    grenades,
    harm_calculators,
    healing,
    options,
    sequence,
    wounds,
)
from dropleaf_rules.mystic.combat.gear import armour_penalty, outfit
from dropleaf_rules.mystic.combat.healing import regenerate
from dropleaf_rules.mystic.combat.plugin import Pace, arms, plugin
from dropleaf_rules.mystic.combat.rounds import allowance

plugins = [plugin, arms, wounds.plugin, healing.plugin, blasts.plugin, *options.plugins]

__all__ = ["Pace", "allowance", "armour_penalty", "outfit", "plugins", "regenerate"]
