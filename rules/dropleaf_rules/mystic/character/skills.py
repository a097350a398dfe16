"""The skill list."""

from pathlib import Path
from typing import Literal

from dropleaf import Model, RuleTable
from dropleaf_rules.mystic.character.stats import Stat

POINTS_PER_RANK = 10


class Skill(Model):
    id: str
    name: str
    stat: Stat = "intuition"
    difficulty: Literal["easy", "medium", "hard"] = "easy"
    levelled: bool = True  # If not, it is either known or unknown, and needs no roll.
    tags: list[str] = []


SKILLS = RuleTable("skill", Skill, Path(__file__).with_name("skills.toml"))
