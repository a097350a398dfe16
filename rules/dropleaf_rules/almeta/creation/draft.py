"""A build read as the character that it would make."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from dropleaf import Character, Context, Roll
from dropleaf_plugins.advantages import grant
from dropleaf_plugins.aging import set_age
from dropleaf_plugins.creation import Build
from dropleaf_plugins.wealth import post
from dropleaf_rules.almeta.book import part
from dropleaf_rules.almeta.character import formulas
from dropleaf_rules.almeta.character.formulas import AREAS, LEAST_HALVES, LEAST_SHARE, UNMODIFIABLE
from dropleaf_rules.almeta.character.person import Person, decide_almeta_at_maximum, person_of
from dropleaf_rules.almeta.character.profile import Profile
from dropleaf_rules.almeta.numbers import COPPERS
from dropleaf_rules.almeta.tables import CHARACTERISTICS, MULTIPLIERS, RACES, SKILLS, STATIONS, band
from dropleaf_rules.almeta.talents.formulas import Gift, Roller

plugin = part("creation", "Rolled characteristics and background, and the points that they give to spend.", "creation")

SKILLS_BASKET, APPRENTICE, BANK = "skills", "apprenticed", "bank"


@dataclass(slots=True)
class Draft:
    person: Person
    factor: int | None = None  # None until it is rolled.
    coins: int = 0  # Of the station's kind.
    traits: list[str] = field(default_factory=list)
    gifts: list[Gift] = field(default_factory=list)

    @property
    def cp(self) -> int:
        return self.person.initial("characteristic") + self.person.cp_gained

    @property
    def expertise(self) -> int:
        return self.person.initial("expertise") + self.person.expertise_gained

    @property
    def coppers(self) -> int:
        return self.coins * COPPERS[STATIONS[self.person.station].coin]

    def profile(self, ctx: Context) -> Profile:
        return Profile(ctx, self.person, self.gifts)


@plugin.reacts
def react_almeta_drafted(ctx: Context, build: Build, draft: Draft) -> None:
    """A draft has its background, and nothing is spent yet. Add what the years and birth have given it."""


def modifiable(ctx: Context) -> list[str]:
    return [key for key in CHARACTERISTICS.at(ctx) if key not in UNMODIFIABLE]


def areas(person: Person) -> list[str]:
    return [area for area in AREAS if not (person.at_maximum and area == "characteristic")]


def drafted(ctx: Context, build: Build) -> Draft:
    """What the GM has since taken out of the tables is left out here; the builder says so."""
    person = Person(at_maximum=bool(decide_almeta_at_maximum(ctx)))
    person.race = build.text("race") if build.text("race") in RACES.at(ctx) else person.race
    _read_potential(ctx, build, person)
    draft = Draft(person)
    _read_background(build, draft)
    react_almeta_drafted(ctx, build, draft)
    if draft.factor is not None:
        _read_spending(ctx, build, draft)
    return draft


def _read_potential(ctx: Context, build: Build, person: Person) -> None:
    race = RACES.at(ctx)[person.race]
    for key in CHARACTERISTICS.at(ctx):
        if (rolled := build.total(f"native:{key}")) is not None:
            person.natives[key] = min(1000, formulas.native(rolled, race.modifier(key)))
        if key not in UNMODIFIABLE:
            person.halves[key] = int(build.text(f"halves:{key}", str(LEAST_HALVES)))
        elif (rolled := build.total(f"multiplier:{key}")) is not None:
            person.halves[key] = band(MULTIPLIERS.at(ctx).values(), rolled).halves


def _read_background(build: Build, draft: Draft) -> None:
    person, age, station = draft.person, build.total("age"), build.total("station")
    person.build_roll = build.total("build") or person.build_roll
    if age is not None:
        person.starting_age = formulas.age(age, build.total("more_years") or 0)
    if station is not None:
        person.station = band(STATIONS.rows.values(), station).id
    if (rolled := build.total("factor")) is not None:
        row = STATIONS[person.station]
        draft.factor = formulas.increase_factor(person.starting_age, row.station, rolled, at_maximum=person.at_maximum)
        person.shares = {area: build.number(f"share:{area}", LEAST_SHARE) for area in areas(person)}
        draft.coins = person.initial("wealth") * row.coins


def _read_spending(ctx: Context, build: Build, draft: Draft) -> None:
    person = draft.person
    if not person.at_maximum:
        person.raised = {key: steps for key in modifiable(ctx) if (steps := build.number(f"raise:{key}"))}
    person.apprenticed = build.flag(APPRENTICE) and ctx.is_on("magic")
    profile = draft.profile(ctx)
    for key in (*profile.common_knowledge, *build.basket(SKILLS_BASKET)):
        if key in SKILLS.at(ctx):
            person.skills[key] = max(profile.training(key).first, build.number(f"el:{key}"))


def recorder(ctx: Context, build: Build, rolls: list[Roll]) -> Roller:
    """For a throw of several rolls, each of which may call for more."""

    def roll(label: str, dice: str) -> int:
        rolls.append(ctx.roll(dice, by=build.character))
        return int(rolls[-1].total)

    return roll


def replayer(rolls: list[Roll]) -> Roller:
    """Gives back what `recorder` kept. If the GM has since changed a table so that it asks for more, those are 1."""
    totals: Iterator[int] = (int(roll.total) for roll in rolls)
    return lambda label, dice: next(totals, 1)


def become(ctx: Context, character: Character, draft: Draft, bank: str = "") -> None:
    """Age, traits and coins are kept even while their subsystems are off."""
    person, profile = draft.person, draft.profile(ctx)
    person.cp = max(0, draft.cp - person.cp_spent)
    if (left := draft.expertise - profile.expertise_spent()) > 0:
        person.banked = {bank if bank in profile.els else profile.learned()[0].skill.id: left}
    person_of(ctx, character).__dict__.update(person.model_copy(deep=True).__dict__)
    for trait in draft.traits:
        grant(ctx, character, trait)
    set_age(ctx, character, person.starting_age)
    post(ctx, character, draft.coppers, "Starting coins")
