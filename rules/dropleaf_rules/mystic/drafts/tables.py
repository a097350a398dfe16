"""The tables that a character's past is rolled on."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from dropleaf import Model, RuleTable
from dropleaf_rules.mystic.character import Race
from dropleaf_rules.mystic.root import root

_HERE = Path(__file__).parent
WELL_OFF = 30  # Over this Wealth, schooling is better.


class Band(Model):
    up_to: int
    id: str
    text: str


class LifeTable(Model):
    id: str
    bands: list[Band]


class Oddity(Model):
    id: str
    name: str


class Bond(Oddity):
    up_to: Annotated[int, Field(ge=1, le=1000, description="The highest total of d100 that gives it.")] = 100


LIFE = RuleTable("life table", LifeTable, _HERE / "life_tables.toml")
BONDS = root.table(RuleTable("past bond", Bond, _HERE / "past_bonds.toml"))
ODDITIES = {
    "phobia": root.table(RuleTable("phobia", Oddity, _HERE / "phobias.toml")),
    "quirk": root.table(RuleTable("quirk", Oddity, _HERE / "quirks.toml")),
}

_PUBLIC = ["read_write", "mathematics", "history_national", "typing", "first_aid"]
_QUALITY = [*_PUBLIC, "language", "history_world", "computer_operation"]
_TEAM_SPORTS = ["baseball", "basketball", "football", "hockey", "gymnastics"]
_MORE_SPORTS = [*_TEAM_SPORTS, "swimming", "skating", "bows", "pole_vault", "running", "bowling"]
_RICH_SPORTS = ["skiing", "billiards", "light_swords", "riding", "rowing", "hang_gliding", "golf", "rifles"]
_STREET = ["alertness", "daggers", "concealment", "hand_to_hand", "streetwise", "bludgeons", "urban_survival"]
# What each school teaches, and the sports to choose one from.
SCHOOLS = {
    "public": (_PUBLIC, _TEAM_SPORTS),
    "quality": (_QUALITY, _MORE_SPORTS),
    "private": (
        [*_QUALITY, "speed_reading", "politics", "physics", "philosophy", "economics"],
        _MORE_SPORTS + _RICH_SPORTS,
    ),
    "poor": ([*_STREET, "security_systems"], ["basketball", "dance"]),
}


def look_up(table: str, total: int) -> Band:
    bands = LIFE[table].bands
    return next((band for band in bands if total <= band.up_to), bands[-1])


def schooling_modifier(wealth: int) -> int:
    return -5 * (wealth > WELL_OFF)


def bond_modifier(race: Race, appearance: int, childhood: str) -> int:
    wandering = 2 * (appearance // 10) * (race.id == "wayfarer")
    return appearance // 5 + race.bonds + wandering + {"confusing": 5, "tragic": 7}.get(childhood, 0)


def bond_at(bonds: Mapping[str, Bond], total: int) -> Bond:
    ordered = sorted(bonds.values(), key=lambda bond: bond.up_to)
    return next((bond for bond in ordered if total <= bond.up_to), ordered[-1])


def inheritance_rolls(living_siblings: int, older_siblings: int) -> int:
    return max(1, 10 - living_siblings - older_siblings)


def inherited(rolls: Iterable[int]) -> tuple[int, int]:
    """Wealth, and further possessions."""
    found = [look_up("inheritance", roll).id for roll in rolls]
    return sum(int(each) for each in found if each != "property"), found.count("property")


def throws_owed(faces: Sequence[int]) -> int:
    """How many of one throw for construction points matched, and so are thrown again."""
    return sum(faces.count(face) > 1 for face in faces)
