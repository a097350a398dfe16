from collections.abc import Iterable
from typing import Literal

from dropleaf import Character, Context, Plugin
from dropleaf_rules.mystic.root import option, part

plugin = part(
    "magic",
    "Mystic Earth: magic",
    "Energy, traditions, spells, saves and klutzes.",
    requires=["magic", "mystic.checks"],
)

Pursuit = Literal["learn", "rank", "teach", "tradition", "research", "desperation", "hang", "klutz"]


def magic_part(name: str, description: str, *also: str) -> Plugin:
    return part(f"magic.{name}", f"Mystic Earth: magic, {name}", description, requires=[plugin.id, *also])


def magic_option(name: str, title: str, description: str, *also: str) -> Plugin:
    return option(name, title, description, requires=[plugin.id, *also])


@plugin.collects
def collect_mage_objections(ctx: Context, character: Character, pursuit: Pursuit) -> Iterable[str]:
    """Why a mage of this kind cannot learn, teach, invent or hang spells."""
    return ()


@plugin.decides
def decide_magical_standing(ctx: Context, character: Character) -> str | None:
    """What the sheet calls a character, if not "Mage" or "Non-magical"."""


def barred_from(ctx: Context, character: Character, pursuit: Pursuit) -> str | None:
    return next(iter(collect_mage_objections(ctx, character, pursuit)), None)
