"""Money, jobs, experience and movement."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from dropleaf import Model, Refusal
from dropleaf_rules.mystic.calculators.arguments import D10, D100, Count, Positive
from dropleaf_rules.mystic.combat.plugin import Pace
from dropleaf_rules.mystic.experience import costs
from dropleaf_rules.mystic.races.movement import feet_per_round
from dropleaf_rules.mystic.root import root
from dropleaf_rules.mystic.traits.table import DISADVANTAGES
from dropleaf_rules.mystic.wealth import formulas


def _one_of(*allowed: int) -> AfterValidator:
    """A `Literal` would take true for 1."""

    def check(value: int) -> int:
        if value not in allowed:
            raise ValueError(f"must be one of {', '.join(map(str, allowed))}")
        return value

    return AfterValidator(check)


class Situation(Model):
    wealth: Count
    job: formulas.Living
    student: bool = False
    both_parents_alive: bool = False
    witness_protection: bool = False
    ageless: bool = False
    interest_die: D10 | None = None


class Finances(Model):
    cash_cents: int
    annual_cents: int
    weekly_cents: int
    credit_cents: int
    interest_percent: int
    property_rolls: int


@root.calculator("mystic.wealth")
def wealth(args: Situation) -> Finances:
    """Starting cash, pay and credit."""
    if args.student and args.job not in formulas.STUDENT_LIVINGS:
        raise Refusal("A student can work only part time or short time.", code="invalid")
    yearly = formulas.yearly_pay(args.wealth, args.job) + formulas.yearly_aid(args.wealth) * args.student
    credit = formulas.credit_limit(args.wealth, args.job, student=args.student)
    return Finances(
        cash_cents=formulas.starting_cash(
            args.wealth, args.job, parents_alive=args.both_parents_alive, protected=args.witness_protection
        ),
        annual_cents=yearly,
        weekly_cents=yearly // formulas.WEEKS,
        credit_cents=credit,
        interest_percent=10 + args.interest_die if args.interest_die and credit else 0,
        property_rolls=formulas.possession_rolls(args.wealth, ageless=args.ageless),
    )


def _penalty(traits: Iterable[str], target: str) -> int:
    return sum(each.amount for key in set(traits) for each in DISADVANTAGES[key].effects if each.target == target)


class Appraisal(Model):
    roll: D100
    years: Positive = 1
    certified: bool = False
    teacher_level: bool = False
    weeks_missed: Count = 0
    corporate_enemy: bool = False
    annual_cents: Count = 0


class Reviewed(Model):
    total: int
    outcome: str
    wealth_change: int
    benefit_chance: int
    benefit_weekly_cents: int


@root.calculator("mystic.job_review")
def job_review(args: Appraisal) -> Reviewed:
    """A yearly review."""
    terms = formulas.review_terms(
        years=args.years, certified=args.certified, teacher_level=args.teacher_level, weeks_missed=args.weeks_missed
    )
    total = args.roll + sum(terms.values()) + _penalty(["corporate_enemy"] * args.corporate_enemy, "job_review")
    outcome = formulas.review_outcome(total)
    return Reviewed(
        total=total,
        outcome=outcome.id,
        wealth_change=outcome.wealth,
        benefit_chance=outcome.benefit_chance,
        benefit_weekly_cents=formulas.weekly_benefit(args.annual_cents) if outcome.benefit_chance else 0,
    )


class Search(Model):
    roll: D100
    fired: bool = False
    certified: bool = False
    teacher_level: bool = False
    employed: bool = False
    years_last_job: Count = 0
    weeks_out: Count = 0
    fresh_start: bool = False
    carried_bonus: Annotated[int, _one_of(0, 5, 10)] = 0
    disadvantages: list[str] = []


class Hunted(Model):
    total: int
    outcome: str
    wealth_change: int
    next_bonus: int


@root.calculator("mystic.job_hunt")
def job_hunt(args: Search) -> Hunted:
    """A week of looking for work."""
    terms = formulas.hunt_terms(
        fired=args.fired,
        certified=args.certified,
        teacher_level=args.teacher_level,
        employed=args.employed,
        years=args.years_last_job,
        weeks_out=0 if args.fresh_start else args.weeks_out,
        carried=args.carried_bonus,
    )
    total = args.roll + sum(terms.values()) + _penalty(args.disadvantages, "job_hunt")
    outcome = formulas.hunt_outcome(total)
    return Hunted(total=total, outcome=outcome.id, wealth_change=outcome.wealth, next_bonus=outcome.next_bonus)


class Deeds(Model):
    damage: Count = 0
    energy: Count = 0
    active_days: Count = 0
    skill_levels: list[Annotated[int, _one_of(0, 1, 10, 20, 30, 40, 50)]] = []
    tallies: Count = 0
    tally_value: Count = costs.PER_MARK
    npc_role: Literal["none", "minor", "major"] = "none"
    party_awards: list[Count] = []


class Earned(Model):
    automatic: int
    calculated: int
    total: int


@root.calculator("mystic.xp_award")
def xp_award(args: Deeds) -> Earned:
    """The experience for a session."""
    automatic = args.damage + args.energy + costs.DAILY * args.active_days + sum(args.skill_levels)
    calculated = args.tallies * args.tally_value
    if args.npc_role != "none":
        if not args.party_awards:
            raise Refusal("An NPC's award needs the party's awards.", code="invalid")
        automatic, calculated = 0, costs.npc_award(args.npc_role, args.party_awards)
    return Earned(automatic=automatic, calculated=calculated, total=automatic + calculated)


class Purchase(Model):
    kind: Literal["skill_rank", "htk", "capacity", "spell_rank", "stat", "new_skill", "new_spell"]
    steps: Annotated[int, Field(ge=1, le=100_000)] = 1
    current: Count | None = None
    maximum: Count | None = None
    difficulty: Literal["easy", "medium", "hard"] | None = None
    base_energy: Positive | None = None


class Price(Model):
    cost: int
    teacher_gain: int = 0


@root.calculator("mystic.xp_cost")
def xp_cost(args: Purchase) -> Price:
    """What an advance costs."""
    flat = {"htk": costs.HTK_COST, "capacity": costs.CAPACITY_COST, "spell_rank": costs.SPELL_RANK_COST}
    if args.kind in flat:
        return Price(cost=flat[args.kind] * args.steps)
    if args.kind == "skill_rank":
        if not args.current:
            raise Refusal("current must be 1 or more.", code="invalid")
        return Price(cost=sum(map(costs.rank_cost, range(args.current, args.current + args.steps))))
    if args.kind == "stat":
        if args.current is None or args.maximum is None:
            raise Refusal("current and maximum are required.", code="invalid")
        if args.current + args.steps > args.maximum:
            raise Refusal(f"The stat can be {args.maximum} at most.", code="invalid")
        return Price(cost=costs.STAT_COST * args.steps)
    if args.steps != 1:
        raise Refusal("A skill or spell is learned in one step.", code="invalid")
    if args.kind == "new_skill" and args.difficulty:
        cost = costs.NEW_SKILL_COSTS[args.difficulty]
    elif args.kind == "new_spell" and args.base_energy:
        cost = costs.new_spell_cost(args.base_energy)
    else:
        raise Refusal(f"{'difficulty' if args.kind == 'new_skill' else 'base_energy'} is required.", code="invalid")
    return Price(cost=cost, teacher_gain=costs.teacher_gain(cost))


class Going(Model):
    pace: Pace
    multiplier: Annotated[int, Field(ge=1, le=3)] = 1
    lame: bool = False
    towering_indoors: bool = False
    cluttered: bool = False
    stealthy: bool = False
    tracking: bool = False


class Feet(Model):
    feet: int


@root.calculator("mystic.movement")
def movement(args: Going) -> Feet:
    """Feet in a round."""
    hindrances = args.cluttered + args.stealthy + args.tracking
    if hindrances and args.pace == "sprint":
        raise Refusal("A sprint needs clear ground, and no stealth or tracking.", code="invalid")
    feet = feet_per_round(
        args.pace, args.multiplier, lame=args.lame, stooping=args.towering_indoors, hindrances=hindrances
    )
    return Feet(feet=feet)
