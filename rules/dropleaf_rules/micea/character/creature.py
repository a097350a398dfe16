"""What is stored of a character, and the scores that follow from it."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from pydantic import Field

from dropleaf import (
    Attribute,
    Breakdown,
    Character,
    Context,
    Data,
    Modifier,
    Name,
    Option,
    Query,
    Seen,
    Stat,
    tally,
    total,
)
from dropleaf_rules.micea.book import book
from dropleaf_rules.micea.character import formulas
from dropleaf_rules.micea.character.formulas import PAIR_TOTAL, Derived
from dropleaf_rules.micea.numbers import Count, line
from dropleaf_rules.micea.tables import ATTRIBUTES, RACES, figures

AVERAGE = 10
MOST_SCORE = 200

Score = Annotated[int, Field(ge=1, le=MOST_SCORE)]
LeftTrait = Annotated[int, Field(ge=1, le=PAIR_TOTAL - 1)]
Passion = Annotated[int, Field(ge=0, le=10_000)]


@book.data(Character)
class Creature(Data):
    race: Annotated[str, Seen.OWNERS] = "mici"
    religion: Annotated[str, Seen.OWNERS] = "none"
    clan: Annotated[str, Seen.OWNERS] = "peasant"
    standing: Annotated[str, Seen.OWNERS] = "moderate"
    attributes: Annotated[dict[str, Score], Seen.OWNERS] = {}  # As bought, before race.
    skills: Annotated[dict[str, Score], Seen.OWNERS] = {}
    traits: Annotated[dict[str, LeftTrait], Seen.OWNERS] = {}
    passions: Annotated[dict[Name, Passion], Field(max_length=50), Seen.OWNERS] = {}
    trait_points: Annotated[Count, Seen.OWNERS] = 0
    money_points: Annotated[Count, Seen.OWNERS] = 0

    def bought(self, attribute: str) -> int:
        return self.attributes.get(attribute, AVERAGE)

    def score(self, ctx: Context, attribute: str) -> int:
        """With its race's change, and no passing modifier."""
        return formulas.with_race(self.bought(attribute), attribute, RACES.at(ctx)[self.race])

    def left_trait(self, pair: str) -> int:
        return self.traits.get(pair, PAIR_TOTAL // 2)


@book.reacts
def react_micea_changed(ctx: Context, character: Character) -> None:
    """The GM has changed a character's race or one of its scores."""


def creature_of(ctx: Context, character: Character) -> Creature:
    return ctx.data(character, Creature)


def attribute_breakdown(ctx: Context, character: Character, attribute: str) -> Breakdown:
    """Modifiers for "score:size" change Size itself; those for "size" change only its rolls."""
    creature = creature_of(ctx, character)
    bought = creature.bought(attribute)
    race = line(RACES.at(ctx)[creature.race].name, creature.score(ctx, attribute) - bought, "Races")
    return tally(ctx, Query(f"score:{attribute}", character), [line(ATTRIBUTES.at(ctx)[attribute].name, bought), race])


def openly(modifiers: list[Modifier]) -> int:
    """For what follows from a sum. Secret modifiers are left out, or those figures would show them."""
    return max(1, total(each for each in modifiers if each.seen_by is None))


def score(ctx: Context, character: Character, attribute: str) -> int:
    return openly(attribute_breakdown(ctx, character, attribute).modifiers)


def derived(ctx: Context, character: Character) -> Derived:
    return Derived(partial(score, ctx, character), figures(ctx))


def speed_breakdown(ctx: Context, character: Character) -> Breakdown:
    base = line("STR and DEX", derived(ctx, character).speed, "Secondary Characteristics")
    breakdown = tally(ctx, Query("speed", character), [base])
    shown = total(each for each in breakdown.modifiers if each.seen_by is None)
    breakdown.add("Never below 1", max(0, 1 - shown))
    return breakdown


def speed(ctx: Context, character: Character) -> int:
    return openly(speed_breakdown(ctx, character).modifiers)


def healing_breakdown(ctx: Context, character: Character) -> Breakdown:
    base = line("CON and WILL", derived(ctx, character).healing_rate, "Secondary Characteristics")
    return tally(ctx, Query("healing", character), [base])


@book.hook
def collect_targets(ctx: Context) -> Iterator[Option]:
    for row in ATTRIBUTES.at(ctx).values():
        yield Option(value=f"score:{row.id}", label=row.name, group="Scores")
    yield Option(value="speed", label="Speed", group="Scores")
    yield Option(value="healing", label="Healing in a week", group="Scores")


_STATS = [
    Stat("strength", "Strength", AVERAGE, ["strength"], partial(score, attribute="strength")),
    Stat("constitution", "Constitution", AVERAGE, ["endurance"], partial(score, attribute="constitution")),
    Stat("dexterity", "Dexterity", AVERAGE, ["dexterity", "agility"], partial(score, attribute="dexterity")),
    Stat("size", "Size", AVERAGE, ["size"], partial(score, attribute="size")),
    Stat(
        "intelligence", "Intelligence", AVERAGE, ["intellect", "perception"], partial(score, attribute="intelligence")
    ),
    Stat("willpower", "Willpower", AVERAGE, ["will"], partial(score, attribute="willpower")),
    Stat("power", "Power", AVERAGE, ["spirit", "presence"], partial(score, attribute="power")),
]


@book.hook
def collect_stats() -> list[Stat]:
    return _STATS


@book.hook
def collect_attributes(ctx: Context, character: Character) -> Iterator[Attribute]:
    values = {row.short.lower(): score(ctx, character, row.id) for row in ATTRIBUTES.at(ctx).values()}
    values |= {"damage_dice": derived(ctx, character).damage_dice, "speed": speed(ctx, character)}
    for name, value in (creature_of(ctx, character).skills | values).items():
        yield Attribute(name=name, value=value)
