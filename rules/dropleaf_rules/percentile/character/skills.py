"""The twenty skills, and a character's rating in each."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from dropleaf import (
    Attribute,
    Breakdown,
    Character,
    Context,
    Data,
    Model,
    Modifier,
    Name,
    Option,
    Prose,
    Query,
    RuleTable,
    Seen,
    tally,
    total,
)
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.numbers import Percent

UNTRAINED = 25
HUNGER = "percentile.hunger"  # The id of what starvation takes from a rating.


class Skill(Model):
    id: str
    name: Name
    group: Literal["Attributes", "Skills"]
    hint: Prose


SKILLS = book.table(RuleTable("skill", Skill, Path(__file__).with_name("skills.toml")))


@book.data(Character)
class Skills(Data):
    ratings: Annotated[dict[str, Percent], Seen.OWNERS] = {}
    sees_in_the_dark: Annotated[bool, Seen.OWNERS] = False


def stored_rating(ctx: Context, character: Character, skill: str) -> int:
    return ctx.data(character, Skills).ratings.get(skill, UNTRAINED)


def rating_breakdown(ctx: Context, character: Character, skill: str) -> Breakdown:
    """Modifiers for "rating:might" change Might itself; those for "might" change only its rolls."""
    base = Modifier(label=SKILLS.at(ctx)[skill].name, amount=stored_rating(ctx, character, skill), fixed=True)
    return tally(ctx, Query(f"rating:{skill}", character, frozenset({"rating"})), [base], unit="%")


def rating(ctx: Context, character: Character, skill: str) -> int:
    """For the figures that follow from a skill. Secret modifiers are left out, or those figures would show them."""
    return max(1, total(line for line in rating_breakdown(ctx, character, skill).modifiers if line.seen_by is None))


def hit_points(ctx: Context, character: Character) -> int:
    """The most it can have: its Stamina, but for what starvation has taken."""
    lines = rating_breakdown(ctx, character, "stamina").modifiers
    return max(1, total(line for line in lines if line.seen_by is None and line.id != HUNGER))


@book.reacts
def react_percentile_rating_changed(ctx: Context, character: Character) -> None:
    """A stored rating has changed."""


def set_rating(ctx: Context, character: Character, skill: str, value: int) -> None:
    ctx.data(character, Skills).ratings[SKILLS.at(ctx)[skill].id] = value
    react_percentile_rating_changed(ctx, character)


@book.hook
def collect_targets(ctx: Context) -> Iterator[Option]:
    for skill in SKILLS.at(ctx).values():
        yield Option(value=f"rating:{skill.id}", label=f"{skill.name} rating", group="Ratings")


@book.hook
def collect_attributes(ctx: Context, character: Character) -> Iterator[Attribute]:
    for skill in SKILLS.at(ctx):
        yield Attribute(name=skill, value=rating(ctx, character, skill))
