"""Shattered Norns, by Stephen R. Marsh: a magic supplement for a d100 game, with stand-ins for the core it lacks."""

from dropleaf_rules.norns import (  # noqa: F401  Importing registers.
    calculators,
    chaos,
    character,
    creation,
    essences,
    fight,
    free,
    psionics,
    samples,
    traits,
    wizardry,
)
from dropleaf_rules.norns.book import book
from dropleaf_rules.norns.powers import points, rulings  # noqa: F401  Importing registers.
from dropleaf_rules.norns.powers.plugin import powers

plugins = [
    book,
    free.plugin,
    powers,
    *character.plugins,
    *creation.plugins,
    *fight.plugins,
    *traits.plugins,
    *wizardry.plugins,
    *chaos.plugins,
    *essences.plugins,
    *psionics.plugins,
]
