"""Advantages, disadvantages and other traits. A book lists them as data, and hooks in for the odd ones."""

from dropleaf_plugins.advantages.display import trait_offer
from dropleaf_plugins.advantages.plugin import plugin
from dropleaf_plugins.advantages.traits import (
    Effect,
    Held,
    Trait,
    clash,
    copies,
    grant,
    in_circumstance,
    revoke,
    set_circumstance,
    traits_of,
    unlisted_traits,
)

__all__ = [
    "Effect",
    "Held",
    "Trait",
    "clash",
    "copies",
    "grant",
    "in_circumstance",
    "plugin",
    "revoke",
    "set_circumstance",
    "trait_offer",
    "traits_of",
    "unlisted_traits",
]
