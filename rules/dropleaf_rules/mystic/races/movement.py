"""Feet in a round."""

from math import prod

from dropleaf import Character, Context
from dropleaf_plugins.advantages import copies
from dropleaf_rules.mystic.combat.plugin import Pace
from dropleaf_rules.mystic.races.plugin import HINDRANCES, INDOORS, gifts_of, is_in, plugin, stature

FEET: dict[Pace, int] = {"acting": 30, "free": 60, "sprint": 90}


def feet_per_round(pace: Pace, multiplier: int, *, lame: bool, stooping: bool, hindrances: int) -> int:
    feet = FEET[pace] * multiplier // (2 if lame else 1)
    feet = feet * 3 // 4 if stooping else feet
    for _ in range(hindrances):
        feet = feet * 2 // 3
    return feet


@plugin.hook
def decide_movement(ctx: Context, character: Character, pace: Pace) -> int:
    """One who is hindered cannot sprint, and so goes no further than when moving freely."""
    hindrances = sum(is_in(ctx, character, each) for each in HINDRANCES)
    return feet_per_round(
        "free" if pace == "sprint" and hindrances else pace,
        prod(gift.speed for gift in gifts_of(ctx, character)),
        lame=bool(copies(ctx, character, "lame")),
        stooping=is_in(ctx, character, INDOORS) and stature(ctx, character) == "towering",
        hindrances=hindrances,
    )
