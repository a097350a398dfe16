"""Sorcery: mana, held spells and casting."""

from dropleaf_rules.micea.sorcery import casting, effects  # noqa: F401  Importing registers.
from dropleaf_rules.micea.sorcery.spells import plugin

plugins = [plugin]
