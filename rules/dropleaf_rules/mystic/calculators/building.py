"""Points, limits and the body."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model, Refusal
from dropleaf_rules.mystic.calculators.arguments import D10, Count
from dropleaf_rules.mystic.character import RACES, STATS, Stat
from dropleaf_rules.mystic.character import body as formulas
from dropleaf_rules.mystic.character.body import HEIGHTS, PER_POINT, SHAPES, refuse_if
from dropleaf_rules.mystic.character.races import Limited
from dropleaf_rules.mystic.character.skills import TEACHER_LEVEL, UNCERTIFIED_TEACHER_SKILLS
from dropleaf_rules.mystic.character.stats import Form, Frame, Physique
from dropleaf_rules.mystic.combat.formulas.harming import strength_bonus
from dropleaf_rules.mystic.creation.plugin import BASE_POINTS, POINTS_PER_NPC_YEAR
from dropleaf_rules.mystic.drafts.tables import throws_owed
from dropleaf_rules.mystic.magic.formulas import (
    CAPACITY_PER_APTITUDE,
    CAPACITY_PER_POINT,
    ranks_in_capacity,
    save_stats,
)
from dropleaf_rules.mystic.root import root
from dropleaf_rules.mystic.traits import table


class Throws(Model):
    throws: list[list[D10]]
    previous_sessions: Count = 0
    npc_years: Count = 0


class Points(Model):
    dice_total: int
    points: int


@root.calculator("mystic.construction_points")
def construction_points(args: Throws) -> Points:
    """A new character's points, from every throw of the dice."""
    owed = 3
    for faces in args.throws:
        if not owed or len(faces) != owed:
            raise Refusal(f"A throw has {len(faces)} dice where {owed} were due.", code="invalid")
        owed = throws_owed(faces)
    if owed:
        raise Refusal(f"{owed} dice are still to be thrown.", code="invalid")
    dice = sum(map(sum, args.throws))
    more = args.previous_sessions + POINTS_PER_NPC_YEAR * args.npc_years
    return Points(dice_total=dice, points=BASE_POINTS + dice + more)


class Spending(Model):
    points: Count
    race: str
    stats: dict[Stat, Count]
    advantages: list[str] = []
    disadvantages: list[str] = []
    body_points: int = 0
    htk_points: Count = 0
    capacity_points: Count = 0
    skill_ranks: list[Annotated[int, Field(ge=1, le=TEACHER_LEVEL)]] = []


class Balance(Model):
    race_cost: int
    stat_cost: int
    advantage_cost: int
    disadvantage_points: int
    remaining: int
    affordable: bool
    certifications_due: int


@root.calculator("mystic.point_budget")
def point_budget(args: Spending) -> Balance:
    """What a build costs, and what is left."""
    race, held = RACES[args.race], Counter(args.advantages + args.disadvantages)
    if missing := [name for name in STATS if name not in args.stats]:
        raise Refusal(f"stats.{missing[0]} is required.", code="invalid")
    advantages = sum(table.cost_for(table.ADVANTAGES[key], race) for key in args.advantages)
    gained = sum(table.disadvantage_points(Counter(args.disadvantages), table.DISADVANTAGES.rows).values())
    for key, count in held.items():
        if count > (trait := table.book_traits()[key]).most and trait.most < table.UNLIMITED:
            raise Refusal(f"{trait.name} cannot be taken {count} times.", code="invalid")
        refuse_if((need := table.unmet_need(key, held, args.stats["aptitude"])) and f"{trait.name}: {need}")
    refuse_if(next(table.contradictions(held, race, table.book_traits()), None))
    if sum(args.skill_ranks) > args.stats["education"]:
        raise Refusal("The skill ranks come to more than Education.", code="invalid")
    stats = sum(args.stats.values())
    spent = race.cost + stats + advantages + args.htk_points + args.capacity_points
    remaining = args.points + gained + args.body_points - spent
    return Balance(
        race_cost=race.cost,
        stat_cost=stats,
        advantage_cost=advantages,
        disadvantage_points=gained,
        remaining=remaining,
        affordable=remaining >= 0,
        certifications_due=max(0, args.skill_ranks.count(TEACHER_LEVEL) - UNCERTIFIED_TEACHER_SKILLS),
    )


class Potential(Model):
    race: str
    height_class: Literal["little", "small", "average", "tall", "towering"] = "average"
    build: Physique = "average"
    ambidextrous: bool = False
    superior: list[Limited] = []
    inferior: list[Limited] = []
    in_play: bool = False


class Limits(Model):
    appearance_min: int
    appearance_max: int
    hardiness_min: int
    hardiness_max: int
    intuition_min: int
    intuition_max: int
    prowess_min: int
    prowess_max: int
    aptitude_min: int
    aptitude_max: int


@root.calculator("mystic.stat_limits")
def stat_limits(args: Potential) -> Limits:
    """The least and the most that each limited stat can be."""
    race = RACES[args.race]
    refuse_if(formulas.potential_objection(args.superior, args.inferior, race))
    limits = formulas.stat_limits(
        race,
        HEIGHTS[args.height_class],
        args.build,
        ambidextrous=args.ambidextrous,
        superior=args.superior if args.in_play else (),
        inferior=args.inferior,
    )
    return Limits(
        **{f"{name}_{end}": n for name, ends in limits.items() for end, n in zip(("min", "max"), ends, strict=True)}
    )


class Scores(Model):
    race: str
    hardiness: Count
    intuition: Count
    aptitude: Count
    tradition_ranks: Count = 0
    htk_points: Count = 0
    capacity_points: Count = 0
    ageless: bool = False
    form: Form = "human"


class Derived(Model):
    htk: int
    capacity: int
    lift_lb: int
    pack_lb: int
    strength_bonus: int
    base_magic_save: int


@root.calculator("mystic.derived_stats")
def derived_stats(args: Scores) -> Derived:
    """HTK, capacity, strength and the save against magic."""
    race = RACES[args.race]
    if args.form != "human" and not race.shifts:
        raise Refusal(f"A {race.name} has no {args.form} form.", code="invalid")
    ranks, bought = ranks_in_capacity(args.tradition_ranks), CAPACITY_PER_POINT * args.capacity_points
    return Derived(
        htk=args.hardiness + PER_POINT * args.htk_points,
        capacity=CAPACITY_PER_APTITUDE * args.aptitude + ranks + bought + args.ageless,
        lift_lb=formulas.lift_lb(args.hardiness),
        pack_lb=formulas.pack_lb(race, args.form, args.hardiness),
        strength_bonus=strength_bonus(args.hardiness),
        base_magic_save=sum(getattr(args, name) for name in save_stats(susceptible=False, dwarf=race.id == "dwarf")),
    )


class Measurements(Model):
    race: str
    height_in: Count
    build: Physique
    frame: Frame
    body_density: bool = False


class Physical(Model):
    height_class: str
    weight_lb: int
    body_points: int
    unarmed_modifier: int


@root.calculator("mystic.body")
def body(args: Measurements) -> Physical:
    """Weight, and what a height and a build are worth."""
    race, height, shape = RACES[args.race], formulas.height_class(args.height_in), SHAPES[args.build]
    refuse_if(formulas.height_objection(race, args.height_in))
    return Physical(
        height_class=height.id,
        weight_lb=formulas.weight_lb(race, args.height_in, args.build, args.frame, dense=args.body_density),
        body_points=height.points + shape.points,
        unarmed_modifier=height.unarmed + shape.unarmed + args.body_density,
    )
