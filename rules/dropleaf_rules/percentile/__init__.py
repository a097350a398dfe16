"""Percentile: a short, lethal, roll-under d100 game. From an untitled percentile system, author unknown."""

from dropleaf_rules.percentile import calculators, character, combat, gear, hazards, life, options, samples  # noqa: F401  Importing registers.
from dropleaf_rules.percentile.book import book

plugins = [book, *character.plugins, *gear.plugins, *combat.plugins, *hazards.plugins, *life.plugins, *options.plugins]
