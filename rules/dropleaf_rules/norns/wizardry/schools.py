"""The languages of power, their modes, and what a wizard knows of them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import Field

from dropleaf import Character, Context, Data, Model, Name, Prose, RuleTable, Seen
from dropleaf_plugins.checks import Ability
from dropleaf_rules.norns.book import lent
from dropleaf_rules.norns.needs import APP, POW, SIZ, STR
from dropleaf_rules.norns.numbers import Percent
from dropleaf_rules.norns.powers.plugin import powers
from dropleaf_rules.norns.powers.points import Magic
from dropleaf_rules.norns.scores import characteristic
from dropleaf_rules.norns.skills import Skill
from dropleaf_rules.norns.wizardry import formulas
from dropleaf_rules.norns.wizardry.formulas import MODES, Degree

plugin = lent(
    "wizardry",
    "Elemental wizardry",
    "Spells composed on the spot from an element, a mode and a form, with time traded for chance.",
    powers.id,
    needs=[POW, APP, SIZ, STR],
)

TABLES = Path(__file__).with_name("tables")
ELEMENTAL = "norns_wizardry"  # The art, and the tag of its rolls.
Short = Annotated[Prose, Field(max_length=80)]


class School(Model):
    id: str
    name: Name
    family: Name
    incantation: Name
    patrons: list[Name]
    totem: Name


class Mode(Model):
    id: str
    name: Name
    degree: Degree = Field(description="It sets the difficulty and, unless the GM rules on it, what the spell does.")
    text: Annotated[Prose, Field(max_length=300)] = ""
    ruled: bool = Field(default=False, title="The GM rules on it")
    raises: Short = Field(default="", description="The sum that a feel adds to, such as norns_strength or attack.")
    raises_label: Short = Field(default="", title="That sum's name")
    per_size: Annotated[int, Field(ge=1, le=100)] = 1
    lights: bool = Field(default=False, title="Its illusion lights the map")


SCHOOLS = RuleTable("school", School, TABLES / "schools.toml")
ELEMENT_MODES = plugin.table(RuleTable("mode of wizardry", Mode, TABLES / "modes.toml"))


@dataclass(frozen=True, slots=True)
class Tongue:
    """A language of power: one of the five schools, or another magic that is built the same way."""

    id: str
    label: str  # Of its skill.
    modes: Mapping[str, Mode]  # A school's are keyed by degree.

    @property
    def ability(self) -> str:
        return f"norns_tongue_{self.id}"

    @property
    def school(self) -> School | None:
        return SCHOOLS.rows.get(self.id)


class Study(Model):
    skill: Percent = 0
    patron: Short = ""


@plugin.data(Character)
class Wizard(Data):
    schools: Annotated[dict[str, Study], Field(max_length=20), Seen.OWNERS] = {}


@plugin.collects
def collect_norns_tongues(ctx: Context) -> Iterable[Tongue]:
    """Magics other than the five schools that use the same builder, with no shirt and no quelling."""
    return ()


@plugin.decides
def decide_norns_shirt(ctx: Context, character: Character) -> str | None:
    """What gives it a spirit shirt's reach, duration and cost just now, as a label."""


def tongues(ctx: Context) -> dict[str, Tongue]:
    modes = ELEMENT_MODES.at(ctx)
    found = [Tongue(key, row.incantation, {d: modes[f"{key}_{d}"] for d in MODES}) for key, row in SCHOOLS.rows.items()]
    return {tongue.id: tongue for tongue in (*found, *collect_norns_tongues(ctx))}


def known(ctx: Context, character: Character) -> list[tuple[Tongue, Study]]:
    """One whose rule is off is kept, and does nothing."""
    studies = ctx.data(character, Wizard).schools
    spoken = tongues(ctx) if studies else {}
    return [(spoken[key], study) for key, study in studies.items() if key in spoken]


def charisma_of(ctx: Context, character: Character) -> int:
    return formulas.charisma(characteristic(ctx, character, POW), characteristic(ctx, character, APP))


def lacking(school: School, skill: int, patron: str, *, familiar: bool, totem: bool) -> Iterator[str]:
    """What initiation still needs."""
    needs = {
        f"some of its language, {school.family}": skill > 0,
        f"{' or '.join(school.patrons)} as patron": patron in school.patrons,
        f"familiarity with {school.id}": familiar,
        f"the {school.totem} as totem": totem,
    }
    return (f"{school.incantation} needs {what}." for what, met in needs.items() if not met)


@plugin.hook
def collect_norns_magics(ctx: Context, character: Character) -> Iterator[Magic]:
    return (Magic(tongue.label) for tongue, _ in known(ctx, character))


@plugin.hook
def collect_norns_skills(ctx: Context, character: Character) -> Iterator[Skill]:
    for tongue, study in known(ctx, character):
        yield Skill(tongue.ability, tongue.label, study.skill, partial(setattr, study, "skill"))


@plugin.hook
def collect_abilities(ctx: Context) -> Iterator[Ability]:
    return (Ability(tongue.ability, tongue.label, "Languages of power") for tongue in tongues(ctx).values())
