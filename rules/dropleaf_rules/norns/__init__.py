"""Shattered Norns, by Stephen R. Marsh: a magic supplement for a d100 game, with stand-ins for the core it lacks."""

from dropleaf_rules.norns import calculators, character, creation, fight, free, psionics, samples, traits, wizardry  # noqa: F401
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
    *psionics.plugins,
]
