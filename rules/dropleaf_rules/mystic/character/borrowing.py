"""The stats, for rules borrowed from other games."""

from functools import partial

from dropleaf import ANY_PLAYER, Aspect, Character, Context
from dropleaf import Stat as Lendable
from dropleaf_rules.mystic.character.stats import STATS, Stat, stat_breakdown
from dropleaf_rules.mystic.root import root


def _value(ctx: Context, character: Character, name: Stat) -> int:
    return stat_breakdown(ctx, character, name).apparent(ANY_PLAYER)


def _lend(name: Stat, average: int, *like: Aspect) -> Lendable:
    return Lendable(name, STATS[name], average, like, partial(_value, name=name))


_LENT = [
    _lend("hardiness", 15, "strength", "endurance", "size"),
    _lend("prowess", 15, "agility", "dexterity"),
    _lend("intuition", 15, "intellect", "perception", "will", "spirit"),
    _lend("appearance", 15, "presence", "looks"),
    _lend("aptitude", 10),  # Never proposed: most people have none.
]


@root.hook
def collect_stats() -> list[Lendable]:
    return _LENT
