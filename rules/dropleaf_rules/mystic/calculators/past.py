"""The life tables, age and birth."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model, Refusal
from dropleaf_rules.mystic.aging import ages, childbirth
from dropleaf_rules.mystic.calculators.arguments import D10, D100, Count, Positive
from dropleaf_rules.mystic.character import RACES
from dropleaf_rules.mystic.character.checks import skill_passes
from dropleaf_rules.mystic.character.races import race_rolled
from dropleaf_rules.mystic.drafts import tables
from dropleaf_rules.mystic.root import root


class Schooled(Model):
    education: Positive
    npc_years: Count = 0


class Age(Model):
    age: int


@root.calculator("mystic.starting_age")
def starting_age(args: Schooled) -> Age:
    """A new character's age."""
    return Age(age=ages.starting_age(args.education) + args.npc_years)


class Years(Model):
    race: str
    to_age: Count
    from_age: Count = 0
    ageless: bool = False


class Changes(Model):
    brackets: int
    hardiness: int = 0
    prowess: int = 0
    appearance: int = 0
    intuition: int = 0
    aptitude: int = 0


@root.calculator("mystic.aging")
def aging(args: Years) -> Changes:
    """What the years between two ages do to the stats."""
    race = RACES[args.race]
    if args.to_age < args.from_age:
        raise Refusal("to_age cannot be under from_age.", code="invalid")
    count = 0 if args.ageless else sum(args.from_age < age <= args.to_age for age in race.brackets)
    return Changes(brackets=count, **{name: change * count for name, change in race.aging.items()})


class LookUp(Model):
    table: str
    roll: D100
    race: str = "human"
    wealth: Count = 0
    appearance: Count = 0
    childhood: Literal["exceptional", "good", "nomadic", "frightening", "confusing", "tragic"] = "good"


class Found(Model):
    total: int
    result: str


@root.calculator("mystic.life_table")
def life_table(args: LookUp) -> Found:
    """One roll on a table of a character's past."""
    race, total = RACES[args.race], args.roll
    if args.table == "race":
        return Found(total=total, result=race_rolled(RACES.rows, total).id)
    if args.table == "past_bonds":
        total += tables.bond_modifier(race, args.appearance, args.childhood)
        return Found(total=total, result=tables.bond_at(tables.BONDS.rows, total).id)
    if args.table == "inheritance":
        raise Refusal("Inheritance has a calculator of its own.", code="invalid")
    if args.table == "schooling":
        if not race.schooled:
            raise Refusal(f"A {race.name} has no schooling roll.", code="invalid")
        total += tables.schooling_modifier(args.wealth)
    return Found(total=total, result=tables.look_up(args.table, total).id)


class Heirs(Model):
    living_siblings: Count
    older_siblings: Count
    rolls: list[D100]


class Share(Model):
    roll_count: int
    wealth_bonus: int
    property_rolls: int


@root.calculator("mystic.inheritance")
def inheritance(args: Heirs) -> Share:
    """What an orphan inherits."""
    if len(args.rolls) != (count := tables.inheritance_rolls(args.living_siblings, args.older_siblings)):
        raise Refusal(f"That takes {count} rolls, not {len(args.rolls)}.", code="invalid")
    wealth, possessions = tables.inherited(args.rolls)
    return Share(roll_count=count, wealth_bonus=wealth, property_rolls=possessions)


class Labour(Model):
    race: str
    age: Count
    hardiness: Count
    htk: Count
    labor_dice: Annotated[list[D10], Field(min_length=3, max_length=3)]
    mother_roll: D100
    child_roll: D100
    attendant: childbirth.Attendant = "none"
    clinic: bool = False
    prior_births: Count = 0
    complication_die: D10 | None = None
    parents_with_aptitude: Annotated[int, Field(ge=0, le=2)] = 0


class Delivery(Model):
    chance: int
    mother_survives: bool
    child_survives: bool
    labor_hours: int
    aptitude_chance: int


@root.calculator("mystic.childbirth")
def birth(args: Labour) -> Delivery:
    """Who survives a birth, and how long it takes."""
    terms = childbirth.survival_terms(
        RACES[args.race],
        args.age,
        args.hardiness,
        args.htk,
        args.attendant,
        args.prior_births,
        clinic=args.clinic,
        complicated=args.complication_die is not None,
    )
    chance = sum(terms.values())
    return Delivery(
        chance=chance,
        mother_survives=skill_passes(chance, args.mother_roll),
        child_survives=skill_passes(chance, args.child_roll),
        labor_hours=childbirth.labour_hours(sum(args.labor_dice), args.prior_births, args.complication_die or 0),
        aptitude_chance=childbirth.APTITUDE_CHANCES[args.parents_with_aptitude],
    )
