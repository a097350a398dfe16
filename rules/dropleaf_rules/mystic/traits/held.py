"""The plugins for traits, and what a character in play holds."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from dropleaf import Character, Context, Data, Seen
from dropleaf_plugins.advantages import Trait, traits_of
from dropleaf_rules.mystic.character import RACES, person_of
from dropleaf_rules.mystic.character.body import HEIGHTS, height_class, stat_limits
from dropleaf_rules.mystic.character.races import Limited
from dropleaf_rules.mystic.root import option, part
from dropleaf_rules.mystic.traits.table import ADVANTAGES, DISADVANTAGES, MysticTrait

plugin = part("traits", "Mystic Earth: advantages", "The advantages, and what each does.", requires=["advantages"])
disadvantages = option(
    "disadvantages", "Disadvantages", "Flaws and burdens, which pay for more of a character.", requires=[plugin.id]
)
plugin.table(ADVANTAGES)
disadvantages.table(DISADVANTAGES)

POTENTIALS = ("superior_potential", "inferior_potential")


@plugin.data(Character)
class Potential(Data):
    stats: Annotated[dict[str, Annotated[list[Limited], Field(max_length=1000)]], Seen.OWNERS] = {}  # By trait.


@plugin.hook
def collect_trait_lists(ctx: Context) -> Iterator[Mapping[str, Trait]]:
    yield ADVANTAGES.at(ctx)


def held_by(ctx: Context, character: Character) -> dict[str, int]:
    """Copies of each of the book's traits whose rule is on."""
    return {trait.id: held.copies for trait, held in traits_of(ctx, character) if isinstance(trait, MysticTrait)}


def potential_of(ctx: Context, character: Character, trait_id: str, copies: int) -> list[Limited]:
    return ctx.data(character, Potential).stats.get(trait_id, [])[:copies]


def limits_of(ctx: Context, character: Character) -> dict[Limited, tuple[int, int]]:
    person, held = person_of(ctx, character), held_by(ctx, character)
    height = height_class(person.height_in) if person.height_in else HEIGHTS["average"]
    superior, inferior = (potential_of(ctx, character, key, held.get(key, 0)) for key in POTENTIALS)
    ambidextrous = "ambidextrous" in held
    return stat_limits(
        RACES.at(ctx)[person.race],
        height,
        person.physique,
        ambidextrous=ambidextrous,
        superior=superior,
        inferior=inferior,
    )
