"""The book's tables, and our stand-ins for those it lacks. The GM can edit the stand-ins."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from dropleaf import Context, Model, RuleTable
from dropleaf_rules.almeta.book import book
from dropleaf_rules.almeta.tables import rows

M = TypeVar("M", bound=Model)
B = TypeVar("B", bound=rows.Band)


def _read(noun: str, row: type[M], name: str) -> RuleTable[M]:
    return RuleTable(noun, row, Path(__file__).with_name(f"{name}.toml"))


def _stand_in(noun: str, row: type[M], name: str) -> RuleTable[M]:
    return book.table(_read(noun, row, name))


ROLLS = _read("table", rows.RollTable, "rolls")
STATIONS = _read("station", rows.Station, "stations")
INCREASES = _read("share", rows.Increase, "increases")

CHARACTERISTICS = _stand_in("characteristic", rows.Characteristic, "characteristics")
RACES = _stand_in("race", rows.Race, "races")
MULTIPLIERS = _stand_in("multiplier of Constitution and Appearance", rows.Multiplier, "multipliers")
EVENTS = _stand_in("special event", rows.Attribute, "events")
ATTRIBUTES = _stand_in("special attribute", rows.Attribute, "attributes")
TRAITS = _stand_in("trait", rows.SpecialTrait, "traits")
SKILLS = _stand_in("skill", rows.Skill, "skills")
WEAPONS = _stand_in("weapon", rows.WeaponRow, "weapons")
GOODS = _stand_in("piece of armor or gear", rows.Good, "goods")
_FIGURES = _stand_in("set of figures", rows.Figures, "figures")


def figures(ctx: Context | None = None) -> rows.Figures:
    """As this table plays them; without a context, as we wrote them."""
    return (_FIGURES.at(ctx) if ctx else _FIGURES.rows)["figures"]


def band(bands: Iterable[B], roll: int) -> B:
    """A roll below them all gets the lowest."""
    ordered = sorted(bands, key=lambda each: each.from_roll)
    return next((each for each in reversed(ordered) if roll >= each.from_roll), ordered[0])
