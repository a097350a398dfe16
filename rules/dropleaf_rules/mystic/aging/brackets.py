"""What the years do to each race."""

from functools import cache

from dropleaf import Character, Context, Modifier
from dropleaf_plugins.aging import Bracket
from dropleaf_rules.mystic.aging import ages
from dropleaf_rules.mystic.character import RACES, STATS, person_of
from dropleaf_rules.mystic.root import option

plugin = option(
    "aging",
    "Effects of age",
    "Stats change as a character reaches the ages set for its race.",
    requires=[ages.plugin.id],
)


@cache
def _brackets(race_id: str) -> list[Bracket]:
    race = RACES[race_id]
    summary = ", ".join(f"{STATS[name]} {change:+}" for name, change in race.aging.items()).replace("-", "−")
    return [
        Bracket(
            age,
            summary,
            [Modifier(label=f"Age {age}", amount=change, target=f"stat:{name}") for name, change in race.aging.items()],
        )
        for age in race.brackets
    ]


@plugin.hook
def collect_brackets(ctx: Context, character: Character) -> list[Bracket]:
    return _brackets(person_of(ctx, character).race)
