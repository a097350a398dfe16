"""What can be rolled, and how a roll is judged."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Section
from dropleaf_plugins.checks import Ability, Method, Rating, figure

from .book import STATS, part, score

plugin = part("checks", "A d6 at or under a stat passes.")


@plugin.hook
def collect_abilities() -> Iterator[Ability]:
    return (Ability(stat, label) for stat, label in STATS.items())


@plugin.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    if (label := STATS.get(ability)) is None:
        return None
    return Rating(label, [Modifier(label=label, amount=score(ctx, character, ability), fixed=True)])


@plugin.hook
def decide_method() -> Method:
    return Method(6, lambda target, face: "success" if face <= target else "failure")


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    yield Section(id="stats", title="Stats", widgets=[figure(ctx, character, stat) for stat in STATS])
