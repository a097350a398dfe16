"""Checks and the senses, for `dropleaf calc`."""

from dropleaf import Model, total
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.character.formulas import LEAST_TARGET, Light, Sense, grade, sense_lines, sense_range
from dropleaf_rules.percentile.character.skills import UNTRAINED
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.numbers import Count, Percent


class Judged(Model):
    target: int
    possible: bool
    success: bool


def judge(target: int, roll: int) -> Judged:
    return Judged(target=target, possible=target >= LEAST_TARGET, success=grade(target, roll) != "failure")


class CheckTerms(Model):
    roll: Percent
    skill: Percent = UNTRAINED
    modifier: int = 0


class CheckResult(Judged):
    critical: bool


@book.calculator("percentile.check")
def check(args: CheckTerms) -> CheckResult:
    """Whether a d100 passes a skill."""
    target = args.skill + args.modifier
    return CheckResult(**dict(judge(target, args.roll)), critical=grade(target, args.roll) == "critical")


class PerceptionTerms(Model):
    perception: Percent
    sense: Sense
    distance_ft: Count
    light: Light = "day"


class PerceptionResult(Model):
    range_ft: int
    modifier: int
    target: int


@book.calculator("percentile.perception")
def perception(args: PerceptionTerms) -> PerceptionResult:
    """The target for seeing or hearing something at a distance."""
    reach = sense_range(args.perception, args.sense, figures())
    modifier = total(sense_lines(args.perception, args.sense, args.distance_ft - reach, args.light, figures()))
    return PerceptionResult(range_ft=reach, modifier=modifier, target=args.perception + modifier)
