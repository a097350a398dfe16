"""What the years do to each race."""

from functools import lru_cache

from dropleaf import Character, Context, Modifier
from dropleaf_plugins.aging import Bracket
from dropleaf_rules.mystic.aging import ages
from dropleaf_rules.mystic.character import RACES, STATS, Stat, person_of
from dropleaf_rules.mystic.root import option

plugin = option(
    "aging",
    "Effects of age",
    "Stats change as a character reaches the ages set for its race.",
    requires=[ages.plugin.id],
)


@lru_cache(maxsize=256)
def _brackets(years: tuple[int, ...], changes: tuple[tuple[Stat, int], ...]) -> list[Bracket]:
    summary = ", ".join(f"{STATS[name]} {change:+}" for name, change in changes).replace("-", "−")
    return [
        Bracket(
            age,
            summary,
            [Modifier(label=f"Age {age}", amount=change, target=f"stat:{name}") for name, change in changes],
        )
        for age in years
    ]


@plugin.hook
def collect_brackets(ctx: Context, character: Character) -> list[Bracket]:
    race = RACES.at(ctx)[person_of(ctx, character).race]
    return _brackets(tuple(race.brackets), tuple(race.aging.items()))
