"""Who strikes first, and whether a blow lands."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model, Refusal, total
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.calculators.checks import Judged, judge
from dropleaf_rules.percentile.combat import formulas
from dropleaf_rules.percentile.combat.formulas import RANGES, USUAL_RANGE, Ambush, AttackKind, DefenceKind, ShieldState
from dropleaf_rules.percentile.combat.injury import wound_penalty
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.gear.tables import ShieldMaterial
from dropleaf_rules.percentile.numbers import Count, Percent


class InitiativeTerms(Model):
    action_a: Percent
    action_b: Percent
    feet_a: Count = 0
    feet_b: Count = 0
    reach_a: Count = 0
    reach_b: Count = 0


class InitiativeResult(Model):
    initiative_a: int
    initiative_b: int
    first: Literal["a", "b", "tie"]
    a_can_defend: bool
    b_can_defend: bool


@book.calculator("percentile.initiative")
def initiative(args: InitiativeTerms) -> InitiativeResult:
    """Which of two fighters goes first, and whether the slower can defend."""
    if args.feet_a > args.action_a or args.feet_b > args.action_b:
        raise Refusal("Nobody can move more feet in a round than their Action.", code="invalid")
    a = args.action_a + formulas.closing_line(args.feet_a, figures()).amount + args.reach_a
    b = args.action_b + formulas.closing_line(args.feet_b, figures()).amount + args.reach_b
    rank_a, rank_b = (a, args.action_a), (b, args.action_b)
    return InitiativeResult(
        initiative_a=a,
        initiative_b=b,
        first="tie" if rank_a == rank_b else "a" if rank_a > rank_b else "b",
        a_can_defend=not formulas.outpaces(b, a, figures()),
        b_can_defend=not formulas.outpaces(a, b, figures()),
    )


class ActionTerms(Model):
    skill: Percent
    roll: Percent
    action_number: Annotated[int, Field(ge=1, le=1000)] = 1
    wound: Literal["unhurt", "scratch", "light", "severe", "dying"] = "unhurt"
    defensive: Count = 0
    modifier: int = 0

    @property
    def start(self) -> int:
        return self.skill + wound_penalty(self.wound, figures()) + self.modifier


class AttackTerms(ActionTerms):
    kind: AttackKind
    higher_ground: bool = False
    mighty_blow: Count = 0
    aimed: bool = False
    range: str = USUAL_RANGE


class ActionResult(Judged):
    action_penalty: int


@book.calculator("percentile.attack")
def attack(args: AttackTerms) -> ActionResult:
    """The target number of an attack, and whether it hits."""
    lines = formulas.attack_lines(
        args.kind,
        args.skill,
        args.action_number,
        figures(),
        higher_ground=args.higher_ground,
        mighty_blow=args.mighty_blow,
        defensive=args.defensive,
        band=RANGES[args.range],
    )
    judged = judge(args.start + total(lines) + figures().aim_modifier * args.aimed, args.roll)
    return ActionResult(
        **dict(judged), action_penalty=formulas.action_penalty(args.kind, args.action_number, figures())
    )


class DefenceTerms(ActionTerms):
    kind: DefenceKind
    material: ShieldMaterial = "wood"


class DefenceResult(ActionResult):
    shield: ShieldState


@book.calculator("percentile.defence")
def defence(args: DefenceTerms) -> DefenceResult:
    """The target number of a defence, whether it works, and what it does to a shield."""
    lines = formulas.defence_lines(args.kind, args.skill, args.action_number, figures(), defensive=args.defensive)
    judged = judge(args.start + total(lines), args.roll)
    return DefenceResult(
        **dict(judged),
        action_penalty=formulas.action_penalty(args.kind, args.action_number, figures()),
        shield=formulas.shield_after(args.material, args.roll)
        if args.kind == "shield" and judged.possible
        else "intact",
    )


class AmbushTerms(Model):
    stealth: Percent
    stealth_roll: Percent
    perception: Percent
    perception_roll: Percent


class AmbushResult(Model):
    outcome: Ambush


@book.calculator("percentile.ambush")
def ambush(args: AmbushTerms) -> AmbushResult:
    """Whether an ambush surprises, is noticed or is fumbled."""
    noticed = judge(args.perception, args.perception_roll).success
    return AmbushResult(
        outcome=formulas.ambush_by_stealth(args.stealth, args.stealth_roll) or ("noticed" if noticed else "surprise")
    )
