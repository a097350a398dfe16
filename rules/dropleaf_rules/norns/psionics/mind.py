"""What a psion has: areas, powers, reach and a shield, and the limits on them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Character, Context, Data, Id, Model, Modifier, Name, RuleTable, Seen, total
from dropleaf_plugins.checks import Ability
from dropleaf_rules.norns.book import lent
from dropleaf_rules.norns.needs import POW, WIL
from dropleaf_rules.norns.numbers import BEST_SKILL, Percent, line
from dropleaf_rules.norns.powers.plugin import powers
from dropleaf_rules.norns.powers.points import Magic
from dropleaf_rules.norns.powers.rulings import Outcome
from dropleaf_rules.norns.psionics.formulas import PER_STEP, master_skill, reach_metres
from dropleaf_rules.norns.scores import characteristic
from dropleaf_rules.norns.skills import Skill

plugin = lent(
    "psionics",
    "Psionics",
    "Powers of the mind, which grow harder with range, mass and area, and shields against them.",
    powers.id,
    needs=[POW, WIL],
)

Area = Literal["telepathy", "clairvoyance", "telekinesis", "self", "others", "teleportation", "truth", "precognition"]
AREAS: dict[str, str] = {
    "telepathy": "Telepathy",
    "clairvoyance": "Clairvoyance",
    "telekinesis": "Telekinesis",
    "self": "Self awareness",
    "others": "Awareness of others",
    "teleportation": "Teleportation",
    "truth": "Truth",
    "precognition": "Precognition",
}
SHIELD, IMPOSE_EMOTIONS = "shield", "impose_emotions"
LONGEST_REACH = 30


class Power(Model):
    id: str
    name: Name
    area: Area
    modifier: Annotated[int, Field(ge=-1000, le=1000)] = 0
    cost: Annotated[int, Field(ge=0, le=1000)] = 5
    unit: Name = Field(default="round", title="One point of effect is one")
    likely: Outcome = Field(default="note", title="The ruling that the GM is offered first")
    armour: bool = Field(default=False, title="Armour stops its damage")


POWERS = plugin.table(RuleTable("psionic power", Power, Path(__file__).with_name("powers.toml")))


@plugin.data(Character)
class Psion(Data):
    areas: Annotated[dict[str, Percent], Seen.OWNERS] = {}
    powers: Annotated[list[Id], Field(max_length=200), Seen.OWNERS] = []
    emotions: Annotated[list[Name], Field(max_length=50), Seen.OWNERS] = []
    reach: Annotated[int, Field(ge=0, le=LONGEST_REACH), Seen.OWNERS] = 0  # In steps of range.
    will_spent: Annotated[int, Field(ge=0, le=200), Seen.OWNERS] = 0
    shield: Annotated[int, Field(ge=0, le=100_000), Seen.OWNERS] = 0


def ability_of(area: str) -> str:
    return f"norns_psi_{area}"


def master_of(ctx: Context, character: Character) -> int:
    return master_skill(characteristic(ctx, character, POW), ctx.data(character, Psion).will_spent)


def powers_of(ctx: Context, psion: Psion) -> list[Power]:
    return [power for power in POWERS.at(ctx).values() if power.id in psion.powers] if psion.powers else []


def point_lines(ctx: Context, psion: Psion, master: int) -> list[Modifier]:
    lines = [line("Master skill", master), *(line(power.name, -power.cost) for power in powers_of(ctx, psion))]
    lines += [line(f"Emotion: {emotion}", -PER_STEP) for emotion in psion.emotions]
    return [*lines, line(f"Reach {reach_metres(psion.reach):,g} m", -PER_STEP * psion.reach)] if psion.reach else lines


def faults(ctx: Context, psion: Psion, master: int) -> Iterator[str]:
    """What the rules forbid, apart from spending too many points."""
    for area, skill in psion.areas.items():
        if area not in AREAS:
            yield f'There is no psionic area called "{area[:40]}".'
        elif skill > master:
            yield f"{AREAS[area]} cannot pass the master skill, {master}%."
    for key in psion.powers:
        if (power := POWERS.at(ctx).get(key)) is None:
            yield f'There is no psionic power called "{key[:40]}".'
        elif power.area not in psion.areas:
            yield f"{power.name} needs {AREAS[power.area]}, which is learned separately."
    if psion.emotions and IMPOSE_EMOTIONS not in psion.powers:
        yield "Emotions are bought for the power Impose emotions."


def points_left(ctx: Context, psion: Psion, master: int) -> int:
    return total(point_lines(ctx, psion, master))


def emotions_in(text: str) -> list[str]:
    """From a list with commas."""
    names = (" ".join("".join(filter(str.isprintable, each)).lower().split())[:40].strip() for each in text.split(","))
    return list(dict.fromkeys(filter(None, names)))[:50]


@plugin.hook
def collect_norns_magics(ctx: Context, character: Character) -> Iterator[Magic]:
    if ctx.data(character, Psion).areas:
        yield Magic("Psionics", uses_points=False)


@plugin.hook
def collect_norns_skills(ctx: Context, character: Character) -> Iterator[Skill]:
    areas = ctx.data(character, Psion).areas
    most = min(BEST_SKILL, master_of(ctx, character)) if areas else 0
    for area, label in AREAS.items():
        if area in areas:
            yield Skill(ability_of(area), label, areas[area], partial(areas.__setitem__, area), most)


@plugin.hook
def collect_abilities() -> Iterator[Ability]:
    return (Ability(ability_of(area), label, "Psionics") for area, label in AREAS.items())
