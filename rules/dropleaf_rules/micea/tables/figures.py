"""The figures that stand alone in the rules, and how a table is opened to the GM."""

from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import Field

from dropleaf import Context, Model, RuleTable
from dropleaf_rules.micea.book import book
from dropleaf_rules.micea.numbers import Change, Count

M = TypeVar("M", bound=Model)
Small = Annotated[int, Field(ge=1, le=100)]


def editable(noun: str, row: type[M], name: str) -> RuleTable[M]:
    return book.table(RuleTable(noun, row, Path(__file__).with_name(f"{name}.toml")))


class Figures(Model):
    id: str
    starting_points: Count
    guilders_per_point: Count
    trait_shift_per_point: Small
    starting_skill_cap: Small
    last_cheap_level: Small
    damage_divisor: Small
    speed_divisor: Small
    healing_divisor: Small
    knockout_divisor: Small
    effect_dice_divisor: Small
    hours_to_regain_mana: Small
    least_attribute: Small
    most_attribute: Small
    seconds_per_round: Small
    metres_per_speed: Small
    night_vision_metres: Count
    long_range_modifier: Change
    mending_percent: Count
    spell_range_metres: Count
    ward_rounds: Small
    study_minutes_per_level: Small


_FIGURES = editable("set of figures", Figures, "figures")


def figures(ctx: Context | None = None) -> Figures:
    """As this table plays them; without a context, as the book has them."""
    return (_FIGURES.at(ctx) if ctx else _FIGURES.rows)["figures"]
