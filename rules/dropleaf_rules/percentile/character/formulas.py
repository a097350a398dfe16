"""Judging a roll, and how far the senses reach."""

from typing import Literal

from dropleaf import Modifier
from dropleaf_plugins.checks import Grade
from dropleaf_rules.percentile.numbers import line, up

LEAST_TARGET = 0

Sense = Literal["sight", "hearing"]
Light = Literal["day", "moonlit", "dark"]

SENSE_MULTIPLES: dict[Sense, int] = {"sight": 5, "hearing": 2}
_GLOOM: dict[Light, tuple[str, int]] = {
    "day": ("Daylight", 0),
    "moonlit": ("Moonlight", -10),
    "dark": ("Darkness", -20),
}


def grade(target: int, roll: int) -> Grade:
    if roll > target:
        return "failure"
    return "critical" if roll <= up(target, 10) else "success"


def sense_range(perception: int, sense: Sense, multiple: int = 0) -> int:
    return perception * (multiple or SENSE_MULTIPLES[sense])


def sense_lines(perception: int, sense: Sense, feet: int, light: Light, multiple: int = 0) -> list[Modifier]:
    beyond = max(0, feet - sense_range(perception, sense, multiple))
    lines = [line("Distance", -10 * up(beyond, perception), "Vision and Perception")]
    if sense == "sight":
        lines.append(line(*_GLOOM[light], "Vision and Perception"))
    return lines
