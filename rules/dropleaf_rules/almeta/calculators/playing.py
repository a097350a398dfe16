"""Talents, checks and attacks."""

from typing import Literal

from dropleaf import Model
from dropleaf_rules.almeta.book import book
from dropleaf_rules.almeta.character import formulas
from dropleaf_rules.almeta.numbers import D100, AtLeastOne, AtLeastZero, invalid
from dropleaf_rules.almeta.tables import ROLLS, figures
from dropleaf_rules.almeta.talents.catalogue import RANGES, Costs, Share, talents
from dropleaf_rules.almeta.talents.formulas import levels, share_of, skill_costs


class TableRoll(Model):
    table: Literal["talent", "liability", "combat", "other1", "other2", "other3"]
    roll: D100


class TableResult(Model):
    result: str
    rating_dice: str | None = None


@book.calculator("almeta.talent_table")
def talent_table(args: TableRoll) -> TableResult:
    """What a roll gives on one of the tables of talents."""
    table = ROLLS[args.table]
    if table.dice not in RANGES:
        return TableResult(result=(result := table.result(args.roll)), rating_dice=talents()[result].dice)
    if args.roll not in RANGES[table.dice]:
        raise invalid(f"{table.dice} cannot give {args.roll}.")
    return TableResult(result=table.result(args.roll))


class SkillUse(Model):
    el: AtLeastZero
    base_max: AtLeastZero
    rating: AtLeastZero
    share: Share = "full"
    liability: bool = False
    goods: bool = False


class SkillLevels(Model):
    applied: int
    max_el: int
    use_el: int
    quality_el: int


@book.calculator("almeta.skill_level")
def skill_level(args: SkillUse) -> SkillLevels:
    """What a talent or liability does to a skill's EL, its maximum and its goods."""
    if args.el > args.base_max:
        raise invalid(f"The EL cannot be above base_max, {args.base_max}.")
    applied, talented = share_of(args.rating, args.share), args.rating > 0 and not args.liability
    found = levels(args.el, args.base_max, applied if talented else -applied, talented=talented, goods=args.goods)
    return SkillLevels(applied=applied, max_el=found.maximum, use_el=found.used, quality_el=found.quality)


class Prices(Model):
    learn: AtLeastZero
    improve: AtLeastZero


class UsualPrices(Prices):
    talent: Costs
    liability: bool = False


@book.calculator("almeta.skill_cost")
def skill_cost(args: UsualPrices) -> Prices:
    """What a talent or liability does to the cost of learning and raising a skill."""
    learn, improve = skill_costs(args.talent, args.learn, args.improve, liability=args.liability)
    return Prices(learn=learn, improve=improve)


class Attempt(Model):
    current: AtLeastOne
    roll: D100
    el: AtLeastZero = 0
    level_skill: bool = False
    modifier: int = 0


class Checked(Model):
    chance: int
    success: bool
    critical: bool


@book.calculator("almeta.check")
def check(args: Attempt) -> Checked:
    """A check on a characteristic and a skill."""
    rules = figures()
    skill = args.el * formulas.per_el(rules, level=args.level_skill)
    chance = formulas.held(formulas.check_base(args.current, rules) + skill + args.modifier, rules)
    grade = formulas.grade(chance, args.roll, rules=rules)
    return Checked(chance=chance, success=grade != "failure", critical=grade == "critical")


class Swing(Model):
    ocv: int
    el: AtLeastZero
    dcv: int
    roll: D100
    damage_roll: AtLeastOne
    strength_bonus: int
    armor: AtLeastZero
    dodge: int = 0


class Struck(Model):
    chance: int
    hit: bool
    critical: bool
    damage: int


@book.calculator("almeta.attack")
def attack(args: Swing) -> Struck:
    """One attack, and the damage that gets through."""
    rules, edge = figures(), args.ocv + args.el - args.dcv - max(0, args.dodge)
    chance = formulas.held(rules.attack_base + rules.percent_per_level * edge, rules)
    grade = formulas.grade(chance, args.roll, rules=rules)
    hit, critical = grade != "failure", grade == "critical"
    damage = max(0, args.damage_roll * (2 if critical else 1) + args.strength_bonus - args.armor)
    return Struck(chance=chance, hit=hit, critical=critical, damage=damage if hit else 0)
