"""A birth, and the child's growing up."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import (
    Arrival,
    Breakdown,
    Button,
    Character,
    Choice,
    Context,
    Data,
    Figure,
    Id,
    Model,
    Modifier,
    Name,
    NewCharacter,
    Number,
    Option,
    Recurrence,
    Refusal,
    Section,
    Seen,
    Text,
    Toggle,
    Widget,
    arrive,
    new_character,
)
from dropleaf_plugins.advantages import copies
from dropleaf_plugins.aging import age_of, set_age
from dropleaf_plugins.combat import health_of, is_dead, kill
from dropleaf_rules.mystic.aging import ages
from dropleaf_rules.mystic.character import STATS, Race, Stat, max_htk, person_of, stat
from dropleaf_rules.mystic.character.checks import skill_passes
from dropleaf_rules.mystic.races.plugin import race_of
from dropleaf_rules.mystic.root import option
from dropleaf_rules.mystic.traits.held import limits_of

plugin = option(
    "childbirth",
    "Childbirth",
    "Rolls for a birth, and a child who gains a point each month.",
    requires=[ages.plugin.id],
    default_on=False,
)

Attendant = Literal["none", "midwife", "physician"]
ATTENDANTS: dict[Attendant, int] = {"none": 0, "midwife": 20, "physician": 30}
APTITUDE_CHANCES = (0, 50, 75)  # By how many parents have any.
_BREEDS_TRUE = {"nymph": 100, "vasharu": 80, "changeling": 10}
_GROWN = 14


def survival_terms(
    race: Race,
    age: int,
    hardiness: int,
    htk: int,
    attendant: Attendant,
    births: int,
    *,
    clinic: bool,
    complicated: bool,
) -> dict[str, int]:
    return {
        "Hardiness": hardiness,
        "HTK": htk,
        attendant.capitalize(): ATTENDANTS[attendant],
        "Clinic": 10 * clinic,
        "Earlier births": 5 * births,
        "Youth": max(0, 200 - age) if race.long_lived else 2 * max(0, 45 - age),
        "Complications": -20 * complicated,
    }


def labour_hours(dice: int, births: int, complication: int) -> int:
    return max(1, dice - births) + complication


@plugin.data(Character)
class Family(Data):
    births: Annotated[int, Field(ge=0, le=10_000), Seen.OWNERS] = 0
    growing: Annotated[bool, Seen.OWNERS] = False
    points: Annotated[int, Field(ge=0, le=100_000), Seen.OWNERS] = 0


class Birth(Model):
    mother: Id
    father: Annotated[str, Field(max_length=100)] = ""
    name: Name = "Newborn"
    attendant: Attendant = "none"
    clinic: bool = False
    complicated: bool = False


def _chance(ctx: Context, mother: Character, args: Birth) -> Breakdown:
    age = age_of(ctx, mother)
    if age.years is None:
        raise Refusal(f"Set the age of {mother} first.")
    if age.years < 18:
        raise Refusal(f"{mother} is not an adult.")
    if copies(ctx, mother, "sterility") or is_dead(ctx, mother):
        raise Refusal(f"{mother} cannot have children.")
    htk = health_of(ctx, mother).current if ctx.is_on("mystic.combat") else max_htk(ctx, mother).total
    race, births = race_of(ctx, mother), ctx.data(mother, Family).births
    terms = survival_terms(
        race,
        age.of_body if race.lifespan else age.years,
        stat(ctx, mother, "hardiness"),
        htk,
        args.attendant,
        births,
        clinic=args.clinic,
        complicated=args.complicated,
    )
    return Breakdown(modifiers=[Modifier(label=label, amount=n) for label, n in terms.items() if n], unit="%")


@plugin.command("mystic.birth", "Roll a birth")
def give_birth(ctx: Context, args: Birth) -> None:
    mother = ctx.get(Character, args.mother)
    parents = [mother, *([ctx.get(Character, args.father)] if args.father not in ("", mother.id) else [])]
    chance, family = _chance(ctx, mother, args), ctx.data(mother, Family)
    card, dice = ctx.post(f"{mother} gives birth", seen_by=mother.owners(ctx)), ctx.roll("3d10")
    complication = int(ctx.roll("1d10").total) if args.complicated else 0
    card.say("Labour", roll=dice, verdict=f"{labour_hours(int(dice.total), family.births, complication)} hours")
    family.births += 1
    lives = {}
    for who in ("The mother", "The child"):
        roll = ctx.roll("1d100")
        lives[who] = skill_passes(chance.total, int(roll.total))
        card.say(who, roll=roll, verdict="Lives" if lives[who] else "Dies", tone="good" if lives[who] else "bad")
    if lives["The child"]:
        card.say(f"{_newborn(ctx, args.name, parents)} is born", tone="good")
    if not lives["The mother"] and ctx.is_on("combat"):
        kill(ctx, mother)


@plugin.preview("mystic.birth")
def preview_birth(ctx: Context, args: Birth) -> Iterator[Widget]:
    yield Figure(label="Chance for each to live", breakdown=_chance(ctx, ctx.get(Character, args.mother), args))


def _race_of_child(ctx: Context, parents: list[Character]) -> str:
    races = list(dict.fromkeys(person_of(ctx, parent).race for parent in parents))
    for race, chance in _BREEDS_TRUE.items():
        if race in races and len(races) > 1:
            races = [race] if ctx.roll("1d100").total <= chance else [each for each in races if each != race]
    return races[0]


def _newborn(ctx: Context, name: str, parents: list[Character]) -> Character:
    child = new_character(ctx, NewCharacter(hidden=parents[0].hidden), name)
    person = person_of(ctx, child)
    for each in STATS:
        setattr(person, each, 1)
    chance = APTITUDE_CHANCES[sum(person_of(ctx, parent).aptitude > 0 for parent in parents)]
    person.aptitude, person.race = int(ctx.roll("1d100").total <= chance), _race_of_child(ctx, parents)
    ctx.data(child, Family).growing = True
    set_age(ctx, child, 0)
    arrive(ctx, Arrival(child, sample=None, source="built"))
    return child


class Whose(Model):
    character: Id


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    if ctx.data(character, Family).growing:
        monthly = Recurrence(period="month", day=age_of(ctx, character).day)
        ctx.repeat(grow, Whose(character=character.id), monthly, about=[character])


@plugin.event
def grow(ctx: Context, whose: Whose) -> None:
    child = ctx.get(Character, whose.character)
    family = ctx.data(child, Family)
    family.points += 1
    if (age_of(ctx, child).years or 0) >= _GROWN or is_dead(ctx, child):
        family.growing = False
        ctx.cancel(grow, child)


class Growth(Whose):
    stat: Stat
    points: Annotated[int, Field(ge=1, le=1000)] = 1


@plugin.command("mystic.grow", "Spend a child's points", who="anyone")
def spend_growth(ctx: Context, args: Growth) -> None:
    child = ctx.owned(Character, args.character)
    family, person = ctx.data(child, Family), person_of(ctx, child)
    value = getattr(person, args.stat) + args.points
    most = next((most for name, (_, most) in limits_of(ctx, child).items() if name == args.stat), value)
    if args.points > family.points:
        raise Refusal(f"{child} has only {family.points} to spend.")
    if args.stat == "aptitude" and not person.aptitude:
        raise Refusal(f"{child} was born without Magical Aptitude.")
    if value > most:
        raise Refusal(f"{STATS[args.stat]} can be {most} at most.")
    family.points -= args.points
    setattr(person, args.stat, value)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if points := ctx.data(character, Family).points:
        spend = Button(label="Raise a stat", submit="Raise", command="mystic.grow", args={"character": character.id})
        spend.fields = [
            Choice(name="stat", label="Stat", options=[Option(value=key, label=text) for key, text in STATS.items()]),
            Number(name="points", label="Points", value=1, min=1, max=points),
        ]
        widgets: list[Widget] = [Figure(label="Points to spend", text=str(points)), spend]
        yield Section(id="growing", title="Growing up", order=71, widgets=widgets)


@plugin.hook
def collect_panels() -> Iterator[Section]:
    attendants = [Option(value=key, label=key.capitalize()) for key in ATTENDANTS]
    birth = Button(label="A birth", submit="Roll", command="mystic.birth", preview=True)
    birth.fields = [
        Choice(name="mother", label="Mother", source="characters"),
        Choice(
            name="father", label="Father", options=[Option(value="", label="Not at this table")], source="characters"
        ),
        Text(name="name", label="The child's name", value="Newborn", max_length=80),
        Choice(name="attendant", label="Attendant", options=attendants),
        Toggle(name="clinic", label="In a clinic"),
        Toggle(name="complicated", label="With complications"),
    ]
    yield Section(id="birth", title="Childbirth", tab="Table", order=45, widgets=[birth])
