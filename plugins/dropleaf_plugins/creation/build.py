"""A character in the making: what was chosen and what was rolled. Everything else is worked out from those."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

from pydantic import JsonValue

from dropleaf import Character, Context, Data, Roll, Seen
from dropleaf_plugins.creation.plugin import plugin

T = TypeVar("T")


@plugin.data(Character)
class Progress(Data):
    stage: Annotated[Literal["none", "building", "built", "imported"], Seen.NOBODY] = "none"
    choices: Annotated[dict[str, JsonValue], Seen.NOBODY] = {}
    rolls: Annotated[dict[str, list[Roll]], Seen.NOBODY] = {}  # Kept even when no step asks for them any more.
    reply: Annotated[str, Seen.NOBODY] = ""  # What the GM said in sending it back.


@dataclass(frozen=True, slots=True)
class Build:
    """Each reader gives its default until something has been chosen under that key."""

    character: Character
    choices: dict[str, JsonValue]
    rolled: dict[str, list[Roll]]

    @property
    def npc(self) -> bool:
        return not self.character.party

    def number(self, key: str, default: int = 0) -> int:
        return value if type(value := self.choices.get(key)) is int else default

    def text(self, key: str, default: str = "") -> str:
        return value if isinstance(value := self.choices.get(key), str) else default

    def flag(self, key: str, default: bool = False) -> bool:
        return value if isinstance(value := self.choices.get(key), bool) else default

    def several(self, key: str) -> list[str]:
        return [str(each) for each in value] if isinstance(value := self.choices.get(key), list) else []

    def basket(self, key: str) -> dict[str, int]:
        """How many of each offer were taken."""
        held = self.choices.get(key)
        return {name: count for name, count in held.items() if type(count) is int} if isinstance(held, dict) else {}

    def put(self, key: str, offer: str, count: int) -> None:
        self.choices[key] = {name: n for name, n in (self.basket(key) | {offer: count}).items() if n}

    def rolls(self, key: str) -> list[Roll]:
        return self.rolled.get(key, [])

    def total(self, key: str) -> int | None:
        """The sum of a throw, or None until it is made."""
        return int(sum(roll.total for roll in self.rolled[key])) if key in self.rolled else None


def build_of(ctx: Context, character: Character) -> Build:
    progress = ctx.data(character, Progress)
    return Build(character, progress.choices, progress.rolls)


def pick(ctx: Context, among: Sequence[T]) -> T:
    """One at random, by the table's dice."""
    return among[int(ctx.roll(f"1d{len(among)}").total) - 1] if len(among) > 1 else among[0]
