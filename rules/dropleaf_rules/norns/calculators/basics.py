"""FREE, the check and the stand-in attack."""

from dropleaf import Model, Refusal
from dropleaf_rules.norns.book import book
from dropleaf_rules.norns.d100 import grade, passes, struggle_chance
from dropleaf_rules.norns.fight.formulas import stops, worn_against
from dropleaf_rules.norns.free.budget import FREE_SKILL, starting_free
from dropleaf_rules.norns.numbers import Count, Face, Positive


class FreeTerms(Model):
    associations: Positive
    skills: list[Count] = []
    magic_types: Count = 0
    extra_rune_ties: Count = 0
    heroquests: Count = 0


class Free(Model):
    start: int
    used: int
    left: int
    frozen: bool


@book.calculator("norns.free")
def free(args: FreeTerms) -> Free:
    """How much FREE a creature starts with, and has left."""
    start = starting_free(args.associations)
    used = sum(skill > FREE_SKILL for skill in args.skills) + args.magic_types + args.extra_rune_ties + args.heroquests
    if used > start:
        raise Refusal(f"That uses {used} FREE, and there is only {start}.")
    return Free(start=start, used=used, left=start - used, frozen=used == start)


class CheckTerms(Model):
    value: Count
    roll: Face
    against: Positive | None = None
    modifier: int = 0


class Checked(Model):
    chance: int
    success: bool
    critical: bool
    fumble: bool
    margin: int


@book.calculator("norns.check")
def check(args: CheckTerms) -> Checked:
    """A d100 against a skill, or a struggle between two characteristics."""
    if args.against is not None and args.value < 1:
        raise Refusal("In a struggle, value is a characteristic, so it must be 1 or more.", code="invalid")
    chance = args.modifier + (args.value if args.against is None else struggle_chance(args.value, args.against))
    graded, success = grade(chance, args.roll), passes(chance, args.roll)
    margin = chance - args.roll if success else 0
    return Checked(
        chance=chance, success=success, critical=graded == "critical", fumble=graded == "fumble", margin=margin
    )


class AttackTerms(Model):
    skill: Count
    roll: Face
    damage_roll: Positive
    armor: Count = 0
    magic_armor: Count = 0
    defense_skill: Count = 0
    defense_roll: Face | None = None


class Landed(Model):
    hit: bool
    critical: bool
    damage: int


@book.calculator("norns.attack")
def attack(args: AttackTerms) -> Landed:
    """Whether an attack lands, and for how much."""
    graded = grade(args.skill, args.roll)
    stopped = args.defense_roll is not None and stops(graded, grade(args.defense_skill, args.defense_roll))
    if stopped or not passes(args.skill, args.roll):
        return Landed(hit=False, critical=False, damage=0)
    damage = max(0, args.damage_roll - worn_against(graded, args.armor) - args.magic_armor)
    return Landed(hit=True, critical=graded == "critical", damage=damage)
