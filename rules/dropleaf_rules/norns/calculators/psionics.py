"""A psionic power, and the shield."""

from dropleaf import Model, Refusal, total
from dropleaf_rules.norns.book import book
from dropleaf_rules.norns.d100 import passes
from dropleaf_rules.norns.numbers import Count, Face, Positive
from dropleaf_rules.norns.psionics import formulas


class PowerTerms(Model):
    skill: Count
    roll: Face
    range_cm: Count = 0
    mass_mg: Count = 0
    area_cm: Count = 0
    modifier: int = 0
    defense: Count = 0


class Used(Model):
    range_steps: int
    mass_steps: int
    area_steps: int
    reach_cost: int
    chance: int
    success: bool
    effect: int


@book.calculator("norns.psionic")
def psionic(args: PowerTerms) -> Used:
    """The chance of a psionic power, and its points of effect."""
    difficulty = total(formulas.difficulty_lines(args.range_cm, args.mass_mg, args.area_cm))
    chance, steps = args.skill + args.modifier - args.defense + difficulty, formulas.range_steps(args.range_cm)
    return Used(
        range_steps=steps,
        mass_steps=formulas.mass_steps(args.mass_mg),
        area_steps=formulas.area_steps(args.area_cm),
        reach_cost=formulas.PER_STEP * steps,
        chance=chance,
        success=passes(chance, args.roll),
        effect=formulas.effect_points(chance, args.roll),
    )


class ShieldTerms(Model):
    skill: Count
    power: Positive
    will_spent: Count
    shield: Count
    roll: Face


class Shielded(Model):
    master_skill: int
    success: bool
    shield: int


@book.calculator("norns.shield")
def shield(args: ShieldTerms) -> Shielded:
    """A psionic shield after one more roll."""
    master = formulas.master_skill(args.power, args.will_spent)
    if max(args.skill, args.shield) > master:
        raise Refusal(f"Neither the skill nor the shield can pass the master skill, {master}%.")
    after = formulas.shield_after(args.shield, args.skill, args.roll, master)
    return Shielded(master_skill=master, success=passes(args.skill, args.roll), shield=after)
