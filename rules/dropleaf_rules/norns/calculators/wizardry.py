"""Composing, casting and quelling."""

from typing import Annotated

from pydantic import Field

from dropleaf import Model
from dropleaf_rules.norns.book import book
from dropleaf_rules.norns.d100 import passes
from dropleaf_rules.norns.numbers import Count, Face, Positive
from dropleaf_rules.norns.wizardry import formulas
from dropleaf_rules.norns.wizardry.formulas import FAILURE_COST, SPIRIT_POINTS, STEP, Design, Element


class ReachTerms(Model):
    power: Positive
    appearance: Positive
    shirt: bool
    range_multiple: Positive = 1
    light_roll: Annotated[int, Field(ge=1, le=6)] = 1


class Reach(Model):
    charisma: int
    range_cm: int
    light_m3: int


@book.calculator("norns.reach")
def reach(args: ReachTerms) -> Reach:
    """A wizard's charisma and range, and how much a light fills."""
    charisma = formulas.charisma(args.power, args.appearance)
    touch = formulas.touch_cm(charisma, args.shirt)
    return Reach(
        charisma=charisma, range_cm=touch * args.range_multiple, light_m3=formulas.light_m3(args.light_roll, touch)
    )


class Composed(Model):
    difficulty: int
    mp: int
    fragments: int
    retained_sr: int
    spirit_points: int


@book.calculator("norns.spell")
def spell(args: Design) -> Composed:
    """The difficulty and cost of a spell."""
    difficulty = formulas.difficulty_of(args)
    return Composed(
        difficulty=difficulty,
        mp=formulas.magic_points(difficulty, args.shirt),
        fragments=formulas.timing(0, difficulty, 0).fragments,
        retained_sr=args.lasting(args.retain),
        spirit_points=SPIRIT_POINTS * args.size if args.form == "invocation" else 0,
    )


class CastTerms(Model):
    skill: Count
    difficulty: Annotated[Positive, Field(multiple_of=STEP)]
    roll: Face
    extra_sr: int = 0
    shirt: bool = False
    modifier: int = 0


class Cast(Model):
    fragments: int
    base_sr: int
    sr: int
    chance: int
    success: bool
    mp_spent: int


@book.calculator("norns.cast")
def cast(args: CastTerms) -> Cast:
    """The time, chance and cost of a casting."""
    time = formulas.timing(args.skill, args.difficulty, args.extra_sr)
    chance = args.skill - args.difficulty + time.bonus + args.modifier
    success = passes(chance, args.roll)
    spent = formulas.magic_points(args.difficulty, args.shirt) if success else FAILURE_COST
    return Cast(
        fragments=time.fragments, base_sr=time.base_sr, sr=time.sr, chance=chance, success=success, mp_spent=spent
    )


class QuellTerms(Model):
    element: Element
    target_element: Element
    target_difficulty: Count
    difficulty: Count


class Quelled(Model):
    quelled: int
    remaining: int
    needed: int


@book.calculator("norns.quell")
def quell(args: QuellTerms) -> Quelled:
    """How much of a spell a quelling removes."""
    removed = formulas.quelled(args.element, args.target_element, args.target_difficulty, args.difficulty)
    needed = formulas.quelling_needed(args.target_difficulty)
    return Quelled(quelled=removed, remaining=args.target_difficulty - removed, needed=needed)
