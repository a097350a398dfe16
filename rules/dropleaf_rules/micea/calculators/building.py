"""Making a character, rolling against it and shopping."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model, Refusal
from dropleaf_rules.micea.book import book
from dropleaf_rules.micea.character import formulas
from dropleaf_rules.micea.character.formulas import PAIR_TOTAL, Derived, GiftProblem
from dropleaf_rules.micea.numbers import D6, D20, HALVES, AtLeastOne, AtLeastZero
from dropleaf_rules.micea.tables import (
    ADVANTAGES,
    ARMOUR,
    ATTRIBUTES,
    CLANS,
    DIFFICULTIES,
    DISADVANTAGES,
    GOODS,
    RACES,
    STANDINGS,
    TRAITS,
    WEAPONS,
    Gift,
    figures,
)


def invalid(message: str) -> Refusal:
    return Refusal(message, code="invalid")


class Body(Model):
    strength: AtLeastOne
    constitution: AtLeastOne
    dexterity: AtLeastOne
    size: AtLeastOne
    willpower: AtLeastOne
    power: AtLeastOne


class Scores(Body):
    intelligence: AtLeastOne


class AttributeTerms(Scores):
    race: str = ""


class Bought(Scores):
    cost: int


@book.calculator("micea.attributes")
def attributes(args: AttributeTerms) -> Bought:
    """What seven attributes cost, and what a race makes of them."""
    scores: dict[str, int] = args.model_dump(exclude={"race"})
    rules = figures()
    for key, score in scores.items():
        if not rules.least_attribute <= score <= rules.most_attribute:
            raise invalid(f"{key} must be from {rules.least_attribute} to {rules.most_attribute}.")
    cost = formulas.attribute_cost(scores, ATTRIBUTES.rows)
    if args.race:
        scores = {key: formulas.with_race(score, key, RACES[args.race]) for key, score in scores.items()}
    return Bought(cost=cost, **scores)


class Secondary(Model):
    damage_dice: int
    speed: int
    healing_rate: int
    hp: int
    unconsciousness: int
    mana: int


@book.calculator("micea.derived")
def derived(args: Body) -> Secondary:
    """Damage, Speed, healing, hit points, the knockout threshold and mana."""
    return Secondary.model_validate(Derived(args.model_dump().__getitem__, figures()), from_attributes=True)


class Taken(Model):
    id: str
    value: AtLeastZero


class GiftTerms(Model):
    advantages: list[Taken]
    disadvantages: list[Taken]


class Balance(Model):
    cost: int
    offset: int
    valid: bool
    problems: list[GiftProblem]


def _values(taken: list[Taken], gifts: Mapping[str, Gift]) -> dict[str, int]:
    values: dict[str, int] = {}
    for each in taken:
        gift = gifts[each.id]
        if each.id in values:
            raise invalid(f"{gift.name} is taken twice.")
        if not gift.permits(each.value):
            raise invalid(f"{gift.name} is worth {gift.values_in_words()}, not {each.value}.")
        values[each.id] = each.value
    return values


@book.calculator("micea.advantages")
def advantages(args: GiftTerms) -> Balance:
    """Whether an advantage and its disadvantages may be taken together."""
    good, bad = _values(args.advantages, ADVANTAGES.rows), _values(args.disadvantages, DISADVANTAGES.rows)
    problems = formulas.gift_problems(good, bad)
    return Balance(cost=sum(good.values()), offset=sum(bad.values()), valid=not problems, problems=problems)


class TraitTerms(Model):
    trait: str
    dice: Annotated[list[D6], Field(min_length=3, max_length=3)]
    race: str = ""
    religion_shift: int = 0
    points: int = 0


class TraitPair(Model):
    left: int
    right: int
    cost: int


@book.calculator("micea.trait")
def trait(args: TraitTerms) -> TraitPair:
    """A pair of personality traits, after race, religion and points."""
    pair = TRAITS[args.trait]
    shift = args.religion_shift + (formulas.shift_towards(pair, RACES[args.race]) if args.race else 0)
    left = formulas.left_trait(sum(args.dice), shift, args.points, figures())
    return TraitPair(left=left, right=PAIR_TOTAL - left, cost=abs(args.points))


class BudgetTerms(Model):
    attribute_cost: AtLeastZero
    clan: str = "peasant"
    standing: str = "moderate"
    skill_half_points: AtLeastZero = 0
    trait_points: AtLeastZero = 0
    money_points: AtLeastZero = 0


class Spending(Model):
    status_cost: int
    half_points_left: int
    valid: bool
    guilders: int
    honor_change: int
    loyalty_change: int
    love_change: int
    ties_cut: bool


@book.calculator("micea.budget")
def budget(args: BudgetTerms) -> Spending:
    """What is left of a new character's points, and what its standing does."""
    standing, rules = STANDINGS[args.standing], figures()
    status = CLANS[args.clan].cost + standing.cost
    whole = args.attribute_cost + status + args.trait_points + args.money_points
    left = HALVES * (rules.starting_points - whole) - args.skill_half_points
    return Spending(
        status_cost=status,
        half_points_left=left,
        valid=left >= 0,
        guilders=args.money_points * rules.guilders_per_point,
        honor_change=standing.honor,
        loyalty_change=standing.loyalty,
        love_change=standing.love,
        ties_cut=standing.ties_cut,
    )


class SkillTerms(Model):
    difficulty: str
    stat: AtLeastOne
    level: AtLeastOne
    creation: bool = True


class SkillPrice(Model):
    initial: int
    half_points: int


@book.calculator("micea.skill_cost")
def skill_cost(args: SkillTerms) -> SkillPrice:
    """The price of a skill at some level, in half points."""
    difficulty, rules = DIFFICULTIES[args.difficulty], figures()
    if args.level < (initial := formulas.initial_level(difficulty, args.stat)):
        raise invalid(f"The skill starts at {initial}, so it cannot be {args.level}.")
    if args.creation and args.level > rules.starting_skill_cap:
        raise invalid(f"A new character's skills stop at {rules.starting_skill_cap}.")
    return SkillPrice(initial=initial, half_points=formulas.skill_cost(difficulty, args.stat, args.level, rules))


class CheckTerms(Model):
    level: AtLeastZero
    roll: D20
    modifier: int = 0
    kind: Literal["skill", "trait"] = "skill"


class Judged(Model):
    target: int
    success: bool


@book.calculator("micea.check")
def check(args: CheckTerms) -> Judged:
    """Whether a d20 passes a skill, an attribute or a trait."""
    target, grade = args.level + args.modifier, formulas.skill_grade if args.kind == "skill" else formulas.trait_grade
    return Judged(target=target, success=grade(target, args.roll) == "success")


class Order(Model):
    purse_quarters: AtLeastZero
    items: dict[str, AtLeastOne]


class Bill(Model):
    cost_quarters: int
    purse_quarters: int


@book.calculator("micea.purchase")
def purchase(args: Order) -> Bill:
    """What some weapons, armour and goods cost, in quarter guilders."""
    cost = 0
    for key, count in args.items.items():
        row = WEAPONS.rows.get(key) or ARMOUR.rows.get(key) or GOODS[key]
        if row.price is None:
            raise invalid(f"{row.name} is not for sale.")
        cost += row.price * count
    if cost > args.purse_quarters:
        raise invalid(f"That costs {cost} quarters, and the purse holds {args.purse_quarters}.")
    return Bill(cost_quarters=cost, purse_quarters=args.purse_quarters - cost)
