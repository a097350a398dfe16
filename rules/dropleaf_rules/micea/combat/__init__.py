"""Fighting. `fighting` is all that needs no items; `arms` adds powder, shields and armour."""

from dropleaf_rules.micea.combat import arms, attacks, handling, wounds  # noqa: F401  Importing registers.
from dropleaf_rules.micea.combat.rounds import fighting

plugins = [fighting, arms.plugin]
