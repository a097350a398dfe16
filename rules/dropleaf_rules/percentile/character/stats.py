"""What the rest of the table reads from the skills: sight on the map, and stats for rules borrowed from other games."""

from collections.abc import Iterator
from functools import partial

from dropleaf import Aspect, Character, Context, Sense, Stat
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.character.formulas import sense_range
from dropleaf_rules.percentile.character.skills import UNTRAINED, Skills, rating
from dropleaf_rules.percentile.figures import figures

_MEASURES: dict[str, tuple[Aspect, ...]] = {
    "might": ("strength", "size"),
    "stamina": ("endurance",),
    "accuracy": ("dexterity",),
    "action": ("agility",),
    "lore": ("intellect",),
    "perception": ("perception",),
    "will": ("will", "spirit"),
    "persuasion": ("presence",),
    "looks": ("looks",),
}
_STATS = [
    Stat(skill, skill.capitalize(), UNTRAINED, like, partial(rating, skill=skill)) for skill, like in _MEASURES.items()
]


@book.hook
def collect_stats() -> list[Stat]:
    return _STATS


@book.hook
def collect_senses(ctx: Context, character: Character) -> Iterator[Sense]:
    if ctx.data(character, Skills).sees_in_the_dark:
        yield Sense(dark_feet=sense_range(rating(ctx, character, "perception"), "sight", figures(ctx)))
