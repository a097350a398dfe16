"""Judging a roll, and how far the senses reach."""

from typing import Literal

from dropleaf import Modifier
from dropleaf_plugins.checks import Grade
from dropleaf_rules.percentile.figures import Figures
from dropleaf_rules.percentile.numbers import line, up

LEAST_TARGET = 0
_RULE = "Vision and Perception"

Sense = Literal["sight", "hearing"]
Light = Literal["day", "moonlit", "dark"]


def grade(target: int, roll: int) -> Grade:
    if roll > target:
        return "failure"
    return "critical" if roll <= up(target, 10) else "success"


def sense_range(perception: int, sense: Sense, rules: Figures) -> int:
    return perception * (rules.sight_feet_per_point if sense == "sight" else rules.hearing_feet_per_point)


def sense_lines(perception: int, sense: Sense, beyond: int, light: Light, rules: Figures) -> list[Modifier]:
    """`beyond` is how many feet past the sense's range the thing is."""
    lines = [line("Distance", rules.distance_modifier * up(max(0, beyond), perception), _RULE)]
    if sense == "sight" and light == "moonlit":
        lines.append(line("Moonlight", rules.moonlight_modifier, _RULE))
    elif sense == "sight" and light == "dark":
        lines.append(line("Darkness", rules.darkness_modifier, _RULE))
    return lines
