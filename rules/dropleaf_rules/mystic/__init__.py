"""Mystic Earth."""

from dropleaf_rules.mystic import (  # noqa: F401  Importing `calculators` and `samples` registers them.
    aging,
    calculators,
    character,
    combat,
    creation,
    experience,
    magic,
    races,
    samples,
    traits,
    wealth,
)
from dropleaf_rules.mystic.root import root

_PARTS = (character, races, combat, magic, traits, creation, wealth, aging, experience)

plugins = [root, *(plugin for part in _PARTS for plugin in part.plugins)]
