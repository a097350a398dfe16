"""The figures that stand alone in the rules."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from dropleaf import Context, Dice, Model, RuleTable
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.numbers import Percent

Change = Annotated[int, Field(ge=-100, le=100)]
Size = Annotated[int, Field(ge=0, le=1000)]


class Figures(Model):
    id: str
    sight_feet_per_point: Percent
    hearing_feet_per_point: Percent
    distance_modifier: Change
    moonlight_modifier: Change
    darkness_modifier: Change
    seconds_per_round: Percent
    initiative_per_ten_feet: Annotated[Change, Field(le=0)]
    lead_that_bars_defence: Annotated[Size, Field(ge=1)]
    second_action_modifier: Change = Field(description="It doubles with each action after that.")
    higher_ground_modifier: Change
    mighty_blow_modifier: Change
    defensive_step: Change = Field(description="Added to parries, and taken from Melee attacks.")
    aim_modifier: Change
    weapon_die: Dice
    unarmed_die: Dice
    fixed_weapon_damage: Size
    fixed_unarmed_damage: Size
    shield_bash_damage: Change
    light_wound_modifier: Change
    severe_wound_modifier: Change
    dying_modifier: Change
    feet_that_water_cancels: Size
    chance_to_ignite: Percent
    chance_to_ignite_with_oil: Percent
    breath_seconds_per_point: Size
    very_ancient_points: Size
    small_weapon_parry_modifier: Change
    specialist_from: Percent
    coins_per_point_of_wealth: Size


_FIGURES = book.table(RuleTable("set of figures", Figures, Path(__file__).with_name("figures.toml")))


def figures(ctx: Context | None = None) -> Figures:
    """As this table plays them; without a context, as the book has them."""
    return (_FIGURES.at(ctx) if ctx else _FIGURES.rows)["figures"]
