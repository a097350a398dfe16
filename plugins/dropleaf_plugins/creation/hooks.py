"""What a book supplies for creation: its steps, its budgets, what is illegal, and how a build becomes a character."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from dropleaf import Character, Context, FormField, Modifier, Roll, Widget, total
from dropleaf_plugins.creation.build import Build
from dropleaf_plugins.creation.plugin import plugin


@dataclass(frozen=True, slots=True)
class Throw:
    """Dice that the server rolls once. `dice` is an expression, or a function for a throw of several rolls."""

    key: str
    label: str
    dice: str | Callable[[Context], list[Roll]]
    result: str | None = None  # What it came to, in words, once rolled.
    hint: str | None = None
    closed: str | None = None  # Why it cannot be rolled yet.
    locks: Sequence[str] = ()  # Choices that it depends on, which cannot change afterwards.
    optional: bool = False
    again: bool = False  # The rules allow another try.


@dataclass(frozen=True, slots=True)
class Offer:
    id: str
    label: str
    group: str = ""
    hint: str | None = None
    price: str | None = None
    most: int = 1
    least: int = 1  # The count that it is first taken at.
    closed: str | None = None  # Why it cannot be taken. Do not close an offer merely because it has been.


@dataclass(frozen=True, slots=True)
class Basket:
    """Any number of things from a long list, each with a count: skills and their ranks, traits, spells."""

    key: str
    label: str  # Of the button that opens the list, such as "Add skills".
    offers: Sequence[Offer]
    count: str = "Copies"
    empty: str = "None yet."


@dataclass(frozen=True, slots=True)
class Step:
    """A tab of the builder. An input's `name` is its key, and its `value` the default. Steps with one id join."""

    id: str
    title: str
    order: int
    parts: Sequence[Widget | Throw | Basket]


@dataclass(frozen=True, slots=True)
class Budget:
    """What there is to spend, then what is spent as negative lines. Budgets with one id are joined."""

    id: str
    label: str
    lines: Sequence[Modifier]
    unit: str = ""
    per: int | None = None  # With 2, the lines are in halves.
    lost: bool = False  # What is left of it is lost, so finishing warns of any.

    @property
    def left(self) -> int:
        return total(self.lines)


@dataclass(frozen=True, slots=True)
class Problem:
    """A change that makes a build "illegal" is refused. "unfinished" blocks finishing. A "warning" does neither."""

    text: str
    level: Literal["illegal", "unfinished", "warning"] = "illegal"


@plugin.collects
def collect_steps(ctx: Context, build: Build) -> Iterable[Step]:
    """The builder as it stands, given what has been chosen and rolled. Roll nothing and change nothing."""
    return ()


@plugin.collects
def collect_budgets(ctx: Context, build: Build) -> Iterable[Budget]:
    """The running budgets. A change that overspends one is refused."""
    return ()


@plugin.collects
def collect_problems(ctx: Context, build: Build) -> Iterable[Problem]:
    """What is wrong with a build, beyond its budgets, its inputs' ranges and dice not yet rolled."""
    return ()


@plugin.reacts
def react_built(ctx: Context, build: Build) -> None:
    """Write the build onto its blank character. Roll nothing: if the GM sends it back, this runs again."""


@plugin.collects
def collect_npc_fields(ctx: Context) -> Iterable[FormField]:
    """What the GM may settle about a random character. The values become its first choices."""
    return ()


@plugin.reacts
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    """Make legal random choices for one step. Its dice are rolled before and, for any that this opens, after."""


@plugin.collects
def collect_file_objections(ctx: Context, character: Character) -> Iterable[str]:
    """Why a character from a file could not exist under these rules. With any, the file is refused."""
    return ()
