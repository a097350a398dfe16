"""Micea: a point-buy d20 game of small beasts. From the Micea role-playing booklet, author unknown."""

from dropleaf_rules.micea import calculators, character, combat, creation, gear, options, samples, sorcery  # noqa: F401  Importing registers.
from dropleaf_rules.micea.book import book

plugins = [
    book,
    *character.plugins,
    *gear.plugins,
    *creation.plugins,
    *combat.plugins,
    *sorcery.plugins,
    *options.plugins,
]
