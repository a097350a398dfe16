"""A character's stats and skills, how they are rolled, and the sheet that shows them."""

from dropleaf_rules.mystic.character import borrowing, checks, sheet  # noqa: F401  Importing registers them.
from dropleaf_rules.mystic.character.checks import check_passes
from dropleaf_rules.mystic.character.figures import stand_in
from dropleaf_rules.mystic.character.races import RACES, Race
from dropleaf_rules.mystic.character.skills import SKILLS, Skill
from dropleaf_rules.mystic.character.stats import (
    STATS,
    Person,
    Stat,
    StatScale,
    knacks_of,
    max_htk,
    person_of,
    rank_in,
    stat,
    stat_breakdown,
    stat_lines,
)

plugins = [checks.plugin]

__all__ = [
    "RACES",
    "SKILLS",
    "STATS",
    "Person",
    "Race",
    "Skill",
    "Stat",
    "StatScale",
    "check_passes",
    "knacks_of",
    "max_htk",
    "person_of",
    "plugins",
    "rank_in",
    "stand_in",
    "stat",
    "stat_breakdown",
    "stat_lines",
]
