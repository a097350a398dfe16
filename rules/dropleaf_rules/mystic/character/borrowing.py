"""The stats, for rules borrowed from other games."""

from functools import partial

from dropleaf import Character, Context, Viewer
from dropleaf import Stat as Lendable
from dropleaf_rules.mystic.character.stats import STATS, Stat, stat_breakdown
from dropleaf_rules.mystic.root import root


def _value(ctx: Context, character: Character, name: Stat) -> int:
    return stat_breakdown(ctx, character, name).apparent(Viewer(None, gm=False))


_LENT = [
    Lendable("hardiness", STATS["hardiness"], 15, ["strength", "endurance", "size"], partial(_value, name="hardiness")),
    Lendable("prowess", STATS["prowess"], 15, ["agility", "dexterity"], partial(_value, name="prowess")),
    Lendable(
        "intuition", STATS["intuition"], 15, ["intellect", "perception", "will"], partial(_value, name="intuition")
    ),
    Lendable("appearance", STATS["appearance"], 15, ["presence", "looks"], partial(_value, name="appearance")),
    Lendable("aptitude", STATS["aptitude"], 10, ["spirit"], partial(_value, name="aptitude")),
]


@root.hook
def collect_stats() -> list[Lendable]:
    return _LENT
