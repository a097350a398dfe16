"""Advantages and disadvantages. Each is held at a level, from which its value in points follows."""

from typing import Annotated

from pydantic import Field

from dropleaf import Model, Name, Prose
from dropleaf_rules.micea.numbers import Change, Positive
from dropleaf_rules.micea.tables.figures import editable

_MOST_LEVELS = 1000
Level = Annotated[int, Field(ge=1, le=_MOST_LEVELS)]


class Gift(Model):
    id: str
    name: Name
    grades: list[Positive] = Field(default=[], max_length=20, description="The value of each level, or else:")
    per_level: Positive = 1
    least: Level = 1
    most: Level | None = None
    target: str = Field(default="", description="The sum that it always changes. Empty: rolls, when the GM says so.")
    amount: Change
    rated: bool = Field(default=False, description="The amount counts once for each level.")
    note: Prose = ""

    @property
    def levels(self) -> range:
        if self.grades:
            return range(1, len(self.grades) + 1)
        return range(self.least, max(self.least, self.most or _MOST_LEVELS) + 1)

    def value_at(self, level: int) -> int:
        return self.grades[min(level, len(self.grades)) - 1] if self.grades else level * self.per_level

    def permits(self, value: int) -> bool:
        if self.grades:
            return value in self.grades
        level, odd = divmod(value, self.per_level)
        return not odd and self.least <= level <= (self.most or level)

    def values_in_words(self) -> str:
        if self.grades:
            return f"{' or '.join(map(str, self.grades))} CP"
        if self.per_level > 1 or self.rated:
            return f"{self.per_level} CP a level" + (f", up to {self.most}" if self.most else "")
        return f"{self.least} to {self.most} CP" if self.most else f"{self.least} CP or more"


ADVANTAGES = editable("advantage", Gift, "advantages")
DISADVANTAGES = editable("disadvantage", Gift, "disadvantages")
