"""The locations of the body, which armour covers and blows strike."""

from pathlib import Path
from typing import Literal

from dropleaf import Model, RuleTable


class BodyLocation(Model):
    id: str
    name: str
    up_to: int
    multiplier: int
    kind: Literal["head", "trunk", "limb"]
    parts: list[str]

    def part(self, roll: int) -> str:
        return self.parts[0 if roll % 2 else 1]


BODY = RuleTable("location", BodyLocation, Path(__file__).with_name("body.toml"))
UNLOCATED = "torso"  # Whose armour counts against a blow with no location.
