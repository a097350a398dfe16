"""Ages and birthdays. What the years do is worked out from the age, so each bracket counts once however it came."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from dropleaf import Character, Context, Data, Model, Modifier, Query, Recurrence, Seen, report
from dropleaf_plugins.aging.plugin import plugin
from dropleaf_plugins.combat import is_dead

OLDEST = 100_000
Years = Annotated[int, Field(ge=0, le=OLDEST)]


@plugin.data(Character)
class Age(Data):
    years: Annotated[Years | None, Seen.OWNERS] = None
    years_spared: Annotated[Years, Seen.OWNERS] = 0  # Birthdays that passed while it did not age.
    month: Annotated[int, Field(ge=1, le=100), Seen.OWNERS] = 1
    day: Annotated[int, Field(ge=1, le=1000), Seen.OWNERS] = 1
    overridden: Annotated[Years | None, Seen.OWNERS] = None  # What the rules gave, before the GM changed it.

    @property
    def of_body(self) -> int:
        return max(0, (self.years or 0) - self.years_spared)


@dataclass(frozen=True, slots=True)
class Bracket:
    age: int
    summary: str  # Such as "Prowess −2".
    modifiers: Sequence[Modifier] = ()  # Each needs a `target`.


@dataclass(frozen=True, slots=True)
class AgeChange:
    character: Character
    before: int  # The body's age.
    after: int


@plugin.collects
def collect_brackets(ctx: Context, character: Character) -> Iterable[Bracket]:
    """The ages at which this character changes. Every sum asks, so yield from lists that are made once."""
    return ()


@plugin.decides
def decide_ageless(ctx: Context, character: Character) -> bool | None:
    """Whether birthdays leave its body as it is."""


@plugin.reacts
def react_aged(ctx: Context, change: AgeChange) -> None:
    """A body grew older or younger: by a birthday, by magic or by the GM's hand."""


def age_of(ctx: Context, character: Character) -> Age:
    return ctx.data(character, Age)


def set_age(ctx: Context, character: Character, years: int, birthday: tuple[int, int] | None = None) -> None:
    """For a new character. Without a birthday, as month and day, it is today."""
    age = age_of(ctx, character)
    age.years, (age.month, age.day) = years, birthday or ctx.calendar.date_at(ctx.now)[1:]
    keep_birthdays(ctx, character)


def grow_older(ctx: Context, character: Character, years: int) -> None:
    """Adds years to an age, or with a negative number takes them off, and reports the brackets reached."""
    age = age_of(ctx, character)
    before = age.of_body
    age.years = max(0, min(OLDEST, (age.years or 0) + years))
    for bracket in collect_brackets(ctx, character):
        if before < bracket.age <= age.of_body:
            report(ctx, character, f"Age {bracket.age}: {bracket.summary}", tone="warning")
    react_aged(ctx, AgeChange(character, before, age.of_body))


class Whose(Model):
    character: str


def keep_birthdays(ctx: Context, character: Character) -> None:
    age = age_of(ctx, character)
    ctx.cancel(birthday, character)
    if character.ready and age.years is not None:
        on = Recurrence(period="year", month=age.month, day=age.day)
        ctx.repeat(birthday, Whose(character=character.id), on, about=[character])


@plugin.event
def birthday(ctx: Context, whose: Whose) -> None:
    character = ctx.get(Character, whose.character)
    age = age_of(ctx, character)
    if age.years is None or age.years >= OLDEST or (ctx.is_on("combat") and is_dead(ctx, character)):
        return
    if character.party:
        report(ctx, character, f"Turns {age.years + 1}", tone="muted")
    if decide_ageless(ctx, character):
        age.years, age.years_spared = age.years + 1, age.years_spared + 1
    else:
        grow_older(ctx, character, 1)


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    keep_birthdays(ctx, character)


@plugin.hook
def react_switched(ctx: Context, plugin: str) -> None:
    for character in ctx.all(Character) if plugin == "aging" else ():
        keep_birthdays(ctx, character)


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if not (body := age_of(ctx, query.character).of_body):
        return
    for bracket in collect_brackets(ctx, query.character):
        if bracket.age <= body:
            yield from bracket.modifiers
