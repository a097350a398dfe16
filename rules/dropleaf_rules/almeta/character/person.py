"""What is stored of a character: what was rolled, chosen and earned. All else is worked out from it."""

from typing import Annotated

from pydantic import Field

from dropleaf import Character, Context, Data, Id, Seen
from dropleaf_rules.almeta.book import book
from dropleaf_rules.almeta.character import formulas
from dropleaf_rules.almeta.numbers import Count, Halves, Level, Small
from dropleaf_rules.almeta.tables import INCREASES

AVERAGE_NATIVE = 11
_USUAL_HALVES = 4


@book.data(Character)
class Person(Data):
    race: Annotated[str, Seen.OWNERS] = "human_male"
    natives: Annotated[dict[Id, Small], Seen.OWNERS] = {}  # As rolled, with the race's modifiers.
    native_gains: Annotated[dict[Id, Level], Seen.OWNERS] = {}  # From special events.
    halves: Annotated[dict[Id, Halves], Seen.OWNERS] = {}  # Twice each multiplier.
    raised: Annotated[dict[Id, Level], Seen.OWNERS] = {}
    at_maximum: Annotated[bool, Seen.OWNERS] = False  # Its Currents started there, and not at Native.

    starting_age: Annotated[int, Field(ge=17, le=40), Seen.OWNERS] = 22
    station: Annotated[str, Seen.OWNERS] = "commoner"
    build_roll: Annotated[int, Field(ge=3, le=18), Seen.OWNERS] = 10
    shares: Annotated[dict[Id, Annotated[int, Field(ge=5, le=30)]], Seen.OWNERS] = {}

    cp: Annotated[Count, Seen.OWNERS] = 0  # Still to spend.
    cp_gained: Annotated[Count, Seen.OWNERS] = 0  # These three are beyond what the shares gave.
    cep_gained: Annotated[Count, Seen.OWNERS] = 0
    expertise_gained: Annotated[Count, Seen.OWNERS] = 0
    skills: Annotated[dict[Id, Level], Seen.OWNERS] = {}  # ELs, common knowledge included.
    banked: Annotated[dict[Id, Count], Seen.OWNERS] = {}
    apprenticed: Annotated[bool, Seen.OWNERS] = False
    mel_gained: Annotated[Level, Seen.OWNERS] = 0
    by_hand: Annotated[bool, Seen.OWNERS] = False  # The GM changed it, so its points need not add up.

    def born(self, key: str) -> int:
        return self.natives.get(key, AVERAGE_NATIVE)

    def native(self, key: str) -> int:
        return self.born(key) + self.native_gains.get(key, 0)

    def multiplier(self, key: str) -> int:
        """In halves."""
        return self.halves.get(key, _USUAL_HALVES)

    def maximum(self, key: str) -> int:
        return formulas.maximum(self.native(key), self.multiplier(key))

    def start(self, key: str) -> int:
        return self.maximum(key) if self.at_maximum or key in formulas.UNMODIFIABLE else self.native(key)

    def bought(self, key: str) -> int:
        return self.start(key) + self.raised.get(key, 0)

    def initial(self, area: str) -> int:
        """What that share of the Initial Increase Factor gave."""
        return int(getattr(INCREASES[str(self.shares[area])], area)) if area in self.shares else 0

    @property
    def cp_spent(self) -> int:
        return sum(formulas.cost_of_steps(self.start(key), self.maximum(key), n) for key, n in self.raised.items())

    @property
    def cep(self) -> int:
        return self.initial("experience") + self.cep_gained

    @property
    def mel(self) -> int:
        return self.apprenticed + self.mel_gained


def person_of(ctx: Context, character: Character) -> Person:
    return ctx.data(character, Person)


@book.decides
def decide_almeta_at_maximum(ctx: Context) -> bool | None:
    """Whether every characteristic is used at its Maximum, so that there are no characteristic points."""


@book.reacts
def react_almeta_changed(ctx: Context, character: Character) -> None:
    """Its characteristics, race or levels have changed."""
