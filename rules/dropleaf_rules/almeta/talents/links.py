"""Which of another game's skills each of ours stands for, and what a rating is worth there."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from dropleaf import Character, Context, Entity
from dropleaf_plugins.checks import Ability, collect_abilities, prepare
from dropleaf_rules.almeta.talents.catalogue import LIKENESSES
from dropleaf_rules.almeta.talents.held import plugin

LINKS = "almeta_talent_links"
PROBE = "almeta_probe"  # Tags a check that is prepared only to see which die it uses.
_PERCENT_PER_LEVEL = 5


@plugin.entity
class TalentLinks(Entity):
    """Where the GM departs from what the table proposes."""

    kind = "almeta_talent_links"

    abilities: dict[str, list[str]] = {}  # By our skill.
    scales: dict[str, int] = {}  # In percent, for "level" and "percent" ratings.


@dataclass(frozen=True, slots=True)
class Link:
    abilities: Sequence[Ability]
    broad: bool = False  # They cover far more, so a weapon's talent counts only with such a weapon.
    edited: bool = False


@lru_cache(maxsize=4096)
def _plain(text: str) -> str:
    return " ".join(word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.casefold()))


def _names(ability: Ability) -> set[str]:
    """So "Staffs and Polearms" answers to both, and "Language: Elvish" to "language"."""
    texts = (ability.label, *re.split(r"[:/(,]| and ", ability.label), (ability.group or "").removesuffix(" skills"))
    return set(map(_plain, texts))


@lru_cache(maxsize=16)
def _proposed(abilities: tuple[Ability, ...]) -> Mapping[str, Link]:
    named = [(ability, _names(ability)) for ability in abilities]

    def called(words: list[str]) -> list[Ability]:
        wanted = set(map(_plain, words))
        return [ability for ability, names in named if names & wanted]

    def link(like: list[str], broad: list[str]) -> Link:
        if alike := called(like):
            return Link(alike)
        return Link(next(filter(None, (called([word]) for word in broad)), []), broad=True)

    return {row.id: link([row.name, *row.like], row.broad) for row in LIKENESSES.rows.values()}


def links(ctx: Context) -> Mapping[str, Link]:
    abilities = tuple(collect_abilities(ctx))
    edited = {
        family: Link([each for each in abilities if each.id in ids], edited=True)
        for family, ids in (ctx.peek(LINKS, "abilities") or {}).items()
    }
    return {**_proposed(abilities), **edited}


def is_weapon_of(family: str, *names: str) -> bool:
    text = f" {' '.join(map(_plain, names))} "
    return any(f" {_plain(word)} " in text for word in LIKENESSES[family].like)


def scale(ctx: Context, kind: str, character: Character | None) -> int:
    """In percent. Unless the GM has set it, a level is a twentieth of the game's die, and a percent a hundredth."""
    if (own := (ctx.peek(LINKS, "scales") or {}).get(kind)) is not None:
        return int(own)
    abilities = collect_abilities(ctx)
    sides = prepare(ctx, character, abilities[0].id, tags=[PROBE]).method.sides if character and abilities else 100
    return sides * (_PERCENT_PER_LEVEL if kind == "level" else 1)


def scaled(amount: int, percent: int) -> int:
    """Halves round away from zero, and no rating comes to nothing."""
    size = max(1, (abs(amount) * percent + 50) // 100) if amount else 0
    return -size if amount < 0 else size
