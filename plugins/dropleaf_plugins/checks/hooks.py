"""What a book supplies for checks: its abilities, a character's rating in each, and how a roll is judged."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from dropleaf import Character, Context, Model, Modifier, Query
from dropleaf_plugins.checks.plugin import plugin

Grade = Literal["critical", "success", "failure", "fumble"]
Mode = Literal["open", "gm", "blind"]


@dataclass(frozen=True, slots=True)
class Ability:
    """A skill, a stat or a save."""

    id: str
    label: str
    group: str | None = None


@dataclass(frozen=True, slots=True)
class Rating:
    label: str
    base: Sequence[Modifier]
    tags: frozenset[str] = frozenset()  # Modifiers can aim at these, and at the ability's id.
    barred: str | None = None  # Why this character cannot try it at all.


@dataclass(frozen=True, slots=True)
class Method:
    """One die, judged against a target number."""

    sides: int
    grade: Callable[[int, int], Grade]  # Takes the target, then the face.
    unit: str = ""
    least: int | None = None  # With a target below this, the attempt is not allowed.
    note: str | None = None  # What the roller should know, if the target number does not tell it.

    def percent(self, target: int) -> int:
        passes = sum(self.grade(target, face) in ("critical", "success") for face in range(1, self.sides + 1))
        return round(100 * passes / self.sides)


class Result(Model):
    face: int
    target: int
    grade: Grade

    @property
    def passed(self) -> bool:
        return self.grade in ("critical", "success")


@dataclass(frozen=True, slots=True)
class Rolled:
    query: Query
    ability: str
    result: Result
    mode: Mode


@plugin.collects
def collect_abilities(ctx: Context) -> Iterable[Ability]:
    """Everything that can be rolled in this game."""
    return ()


@plugin.decides
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    """The lines that a character's target number starts from."""


@plugin.decides
def decide_method(ctx: Context, query: Query) -> Method | None:
    """Which die is rolled for this, and how it is judged."""


@plugin.decides
def decide_grade(ctx: Context, query: Query, result: Result) -> Grade | None:
    """Another grade for a roll that the method has judged, such as a critical that an optional rule adds."""


@plugin.decides
def decide_second_try(ctx: Context, query: Query, result: Result) -> str | None:
    """A label, such as "Luck", to have the die thrown once more. The hook spends whatever that costs."""


@plugin.reacts
def react_check(ctx: Context, rolled: Rolled) -> None:
    """A check was rolled. After a blind one, change nothing that would show a player the result."""
