"""The skill list."""

from pathlib import Path
from typing import Literal

from dropleaf import Model, RuleTable
from dropleaf_rules.mystic.character.stats import Stat
from dropleaf_rules.mystic.root import root

SPELLCASTING = "spellcasting"
POINTS_PER_RANK = 10
TEACHER_LEVEL = 10
UNCERTIFIED_TEACHER_SKILLS = 2


class Skill(Model):
    id: str
    name: str
    stat: Stat = "intuition"
    difficulty: Literal["easy", "medium", "hard"] = "easy"
    levelled: bool = True  # If not, it is either known or unknown, and needs no roll.
    several: bool = False  # It can be known many times over, as languages are.
    tags: list[str] = []

    def is_among(self, names: list[str]) -> bool:
        """By its id, or by one of its tags."""
        return self.id in names or any(tag in names for tag in self.tags)


SKILLS = root.table(RuleTable("skill", Skill, Path(__file__).with_name("skills.toml")))
