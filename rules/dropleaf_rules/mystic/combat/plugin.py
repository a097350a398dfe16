"""The parts that combat is made of, and the hooks that they offer the rest of the book."""

from typing import Literal

from dropleaf import Character, Context, Plugin
from dropleaf_rules.mystic.root import option, part

Pace = Literal["acting", "free", "sprint"]

plugin = part(
    "combat",
    "Mystic Earth: combat",
    "Initiative, attacks and saves, damage and armour.",
    requires=["combat", "mystic.checks"],
)
arms = part("arms", "Mystic Earth: arms", "Weapons and armour to carry and buy.", requires=["inventory"])


def combat_part(name: str, description: str, *needs: str) -> Plugin:
    return part(name, f"Mystic Earth: {name}", description, requires=[plugin.id, *needs])


def combat_option(name: str, title: str, description: str, *needs: str, default_on: bool = True) -> Plugin:
    return option(name, title, description, requires=[plugin.id, *needs], default_on=default_on)


@plugin.decides
def decide_movement(ctx: Context, character: Character, pace: Pace) -> int | None:
    """Feet a round, if not the usual 30 while acting, 60 with no action and 90 at a sprint."""


@plugin.reacts
def react_concentration_lost(ctx: Context, character: Character) -> None:
    """A blow to the head ends the spells that a character is casting or controlling."""
