"""Advantages and disadvantages in play."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from dropleaf import Character, Context, Modifier, Query, Sense
from dropleaf_plugins.advantages import Effect, Trait, copies, grant, traits_of
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.character.creature import derived
from dropleaf_rules.micea.character.formulas import SORCERY, SUSPECTED
from dropleaf_rules.micea.numbers import feet, line
from dropleaf_rules.micea.tables import ADVANTAGES, DISADVANTAGES, Gift, figures

plugin = part("advantages", "One advantage, paid for with disadvantages.", "advantages")

ONLY_ONE = "A character can have only one advantage."


def describe(gift: Gift) -> str:
    when = f"{gift.amount:+}{' a level' * gift.rated} on rolls where the GM says it counts."
    effect = when if gift.amount and not gift.target else ""
    return " ".join(filter(None, (f"{gift.values_in_words()}.", gift.note, effect)))


def _as_trait(gift: Gift, group: str) -> Trait:
    when = None if gift.target else f"{gift.name} counts"
    effect = Effect(target=gift.target or "roll", amount=gift.amount, when=when, stacks=gift.rated)
    by_value = len(gift.levels) > 1 and (gift.grades or not gift.rated)
    return Trait(
        id=gift.id,
        name=gift.name,
        group=group,
        description=describe(gift),
        most=gift.levels[-1],
        effects=[effect] if gift.amount else [],
        grades=[f"{gift.value_at(level)} CP" for level in range(1, gift.levels.stop)] if by_value else [],
    )


class _Rows:
    """A table's rows as a cache key. They are one shared object until the GM edits the table."""

    def __init__(self, rows: Mapping[str, Gift]) -> None:
        self.rows = rows

    def __hash__(self) -> int:
        return id(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Rows) and other.rows is self.rows


@lru_cache(maxsize=64)
def _traits(table: _Rows, group: str) -> dict[str, Trait]:
    return {key: _as_trait(gift, group) for key, gift in table.rows.items()}


@plugin.hook
def collect_trait_lists(ctx: Context) -> Iterator[Mapping[str, Trait]]:
    yield _traits(_Rows(ADVANTAGES.at(ctx)), "Advantages")
    yield _traits(_Rows(DISADVANTAGES.at(ctx)), "Disadvantages")


@plugin.hook
def collect_trait_objections(ctx: Context, character: Character, trait: Trait) -> Iterator[str]:
    advantages = ADVANTAGES.at(ctx)
    others = [other for other, _ in traits_of(ctx, character) if other.id in advantages and other.id != trait.id]
    if trait.id in advantages and others:
        yield ONLY_ONE
    if trait.id == SUSPECTED and not copies(ctx, character, SORCERY):
        yield "It comes only with Sorcery."


@plugin.hook
def react_trait_changed(ctx: Context, character: Character, trait: str) -> None:
    """One that has no first level, such as Enemy, starts at its least."""
    gift = ADVANTAGES.at(ctx).get(trait) or DISADVANTAGES.at(ctx).get(trait)
    if gift and 0 < (level := copies(ctx, character, trait)) < gift.levels[0]:
        grant(ctx, character, trait, count=gift.levels[0] - level)


@plugin.hook
def collect_senses(ctx: Context, character: Character) -> Iterator[Sense]:
    if copies(ctx, character, "night_vision"):
        yield Sense(dark_feet=feet(figures(ctx).night_vision_metres))


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if query.target == "healing" and copies(ctx, query.character, "rapid_healing"):
        yield line("Rapid Healing", derived(ctx, query.character).healing_rate)
