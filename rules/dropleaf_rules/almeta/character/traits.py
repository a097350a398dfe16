"""What special events and attributes leave a character with."""

from collections.abc import Iterator, Mapping

from dropleaf import Character, Context, Modifier, Query, Sense
from dropleaf_plugins.advantages import Trait, traits_of
from dropleaf_rules.almeta.book import part
from dropleaf_rules.almeta.character.checks import NOTICE
from dropleaf_rules.almeta.numbers import feet
from dropleaf_rules.almeta.tables import TRAITS
from dropleaf_rules.almeta.tables.rows import SpecialTrait

plugin = part("traits", "Enemies, keen senses, night sight and natural magic.", "advantages")


def _held(ctx: Context, character: Character) -> list[SpecialTrait]:
    return [trait for trait, _ in traits_of(ctx, character) if isinstance(trait, SpecialTrait)]


@plugin.hook
def collect_trait_lists(ctx: Context) -> Iterator[Mapping[str, Trait]]:
    yield TRAITS.at(ctx)


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    for trait in _held(ctx, query.character) if query.concerns(NOTICE) else ():
        yield Modifier(label=trait.name, amount=trait.to_notice)


@plugin.hook
def collect_senses(ctx: Context, character: Character) -> Iterator[Sense]:
    return (Sense(dark_feet=feet(trait.dark_metres)) for trait in _held(ctx, character))
