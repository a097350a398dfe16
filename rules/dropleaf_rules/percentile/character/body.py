"""The locations of the body, which armour covers and blows strike."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import Field

from dropleaf import Model, Name, RuleTable
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.numbers import Percent


class BodyLocation(Model):
    id: str
    name: Name
    up_to: Percent = Field(description="The highest d100 that strikes it.")
    multiplier: Percent
    kind: Literal["head", "trunk", "limb"]
    parts: list[Name] = Field(min_length=2, max_length=2, description="For an odd roll, then for an even one.")

    def part(self, roll: int) -> str:
        return self.parts[0 if roll % 2 else 1]


BODY = book.table(RuleTable("location", BodyLocation, Path(__file__).with_name("body.toml")))
UNLOCATED = "torso"  # Whose armour counts against a blow with no location.


def location_at(roll: int, locations: Iterable[BodyLocation]) -> BodyLocation:
    ordered = sorted(locations, key=lambda location: location.up_to)
    return next((location for location in ordered if roll <= location.up_to), ordered[-1])
