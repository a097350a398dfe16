"""The calculators for a mage's life: sleep, study and starting limits."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model
from dropleaf_rules.mystic.character import check_passes
from dropleaf_rules.mystic.combat.calculators import D100, Positive, Whole, needed, refuse
from dropleaf_rules.mystic.experience.costs import new_spell_cost, teacher_gain
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.plugin import plugin

Scholar = Annotated[list[Whole], Field(min_length=3, max_length=3)]  # Intuition, Aptitude and casting rank.


class RechargeArgs(Model):
    aptitude: Whole
    capacity: Whole
    energy: Whole
    hours: Whole
    hung_energy: Whole = 0


class RechargeResult(Model):
    energy: int
    regained: int


@plugin.calculator("mystic.recharge")
def recharge(args: RechargeArgs) -> RechargeResult:
    """The energy that sleep brings back."""
    if (room := args.capacity - args.hung_energy - args.energy) < 0:
        refuse(["energy is above the capacity, less what is hung."])
    gain = min(room, formulas.regained(args.aptitude, args.hours))
    return RechargeResult(energy=args.energy + gain, regained=gain)


class StudyArgs(Model):
    method: Literal["teacher", "design", "modify", "stack", "klutz", "rogue"]
    base_cost: Positive
    teacher: Scholar | None = None
    student: Scholar | None = None
    teacher_skill: bool = False
    link: Literal["none", "apprentice", "other"] = "none"
    q_modifier: int = 0
    photographic: bool = False
    library: bool = False
    desperate: bool = False
    spent: Whole | None = None
    analysed: bool = False
    roll: D100 | None = None


class StudyResult(Model):
    experience: int
    minutes: int = 0
    q: int = 0
    teacher_experience: int = 0
    chance: int = 0
    learned: bool = True


@plugin.calculator("mystic.spell_study")
def spell_study(args: StudyArgs) -> StudyResult:
    """The experience and the time that it takes to gain a spell."""
    result = StudyResult(experience=new_spell_cost(args.base_cost))
    if args.method == "teacher":
        result.q = sum(needed(args.teacher, "teacher")) + sum(needed(args.student, "student")) + args.q_modifier
        result.q += formulas.TEACHING_SKILL * args.teacher_skill + formulas.LINKS[args.link]
        result.minutes = formulas.lesson_minutes(args.base_cost, result.q, photographic=args.photographic)
        result.teacher_experience = teacher_gain(result.experience)
    elif args.method == "rogue":
        result.chance = sum(needed(args.student, "student")[:2]) + formulas.ANALYSED * args.analysed
        result.learned = check_passes(result.chance, needed(args.roll, "roll"))
    elif args.method == "klutz":
        if args.base_cost > needed(args.spent, "spent"):
            refuse(["base_cost cannot be above the energy that was spent."])
    else:
        result.experience = formulas.invention_cost(args.method, args.base_cost)
        result.minutes = 0 if args.desperate else formulas.research_minutes(args.method, library=args.library)
    return result


class LimitsArgs(Model):
    intuition: Whole
    aptitude: Positive
    casting_rank: Positive
    traditions: Annotated[int, Field(ge=1, le=3)] = 1
    capacity_points: Whole = 0
    ageless: bool = False
    token_mage: bool = False


class LimitsResult(Model):
    capacity: int
    spell_points: list[int]
    hang_slots: int


@plugin.calculator("mystic.mage_limits")
def mage_limits(args: LimitsArgs) -> LimitsResult:
    """A new mage's capacity, spell points and slots for hung spells."""
    if args.casting_rank < (least := formulas.RANKS_FOR_TRADITIONS[args.traditions - 1]):
        refuse([f"{args.traditions} traditions need a casting rank of {least}."])
    bought = formulas.CAPACITY_PER_POINT * args.capacity_points
    return LimitsResult(
        capacity=2 * args.aptitude + formulas.ranks_in_capacity(args.casting_rank) + bought + args.ageless,
        spell_points=formulas.spell_points(args.aptitude, args.casting_rank, args.traditions),
        hang_slots=0 if args.token_mage else formulas.hanging_slots(args.intuition),
    )
