"""Fighting. `fighting` is all that needs no items; `arms` adds weapons, armour and shields."""

from dropleaf_rules.percentile.combat import (  # noqa: F401  Importing registers.
    ambush,
    arms,
    attacks,
    defences,
    healing,
    initiative,
    morale,
    sheet,
    steps,
    tactics,
    unarmed,
    wounds,
)
from dropleaf_rules.percentile.combat.state import fighting

plugins = [fighting, arms.plugin, unarmed.plugin, morale.plugin]
