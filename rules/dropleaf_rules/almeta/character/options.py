"""The optional rules of characteristics."""

from collections.abc import Iterator

from dropleaf import Context, Modifier, Query
from dropleaf_rules.almeta.book import option
from dropleaf_rules.almeta.character.formulas import bonus
from dropleaf_rules.almeta.character.profile import Profile

start_at_maximum = option(
    "start_at_maximum",
    "Start at Maximum",
    "Every characteristic is used at its Maximum. There are no characteristic points, and a quarter less to share.",
)
appearance_influence = option(
    "appearance_influence", "Appearance sways people", "The Appearance bonus is added to the Influence chance."
)


@start_at_maximum.hook
def decide_almeta_at_maximum() -> bool:
    return True


@appearance_influence.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if query.target == "value:influence":
        profile = Profile.of(ctx, query.character)
        yield from profile.lines("Appearance bonus", lambda facts: bonus(facts.score("appearance")))
