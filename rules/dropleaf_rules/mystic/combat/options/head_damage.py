"""Head damage: a terrible blow to the head leaves a lasting mark."""

from collections.abc import Iterator
from functools import cached_property

from pydantic import Field

from dropleaf import Context, Modifier, RuleTable
from dropleaf_plugins.combat import Blow, ConditionType, afflict, is_dead
from dropleaf_rules.mystic.combat.plugin import combat_option
from dropleaf_rules.mystic.combat.weapons import TABLES, Points, RolledRow, Words, row_rolled
from dropleaf_rules.mystic.combat.wounds import effects_of

plugin = combat_option(
    "head_damage", "Head damage", "A head wound of three quarters of full HTK leaves lasting trauma."
)


class Trauma(RolledRow):
    hint: Words = ""
    target: Words = Field(default="", description="The sum it changes: a skill, initiative, stat:prowess and so on.")
    amount: Points = 0

    @cached_property
    def condition(self) -> ConditionType:
        modifiers = [Modifier(label=self.name, amount=self.amount, target=self.target)] if self.target else []
        return ConditionType(
            f"trauma_{self.id}", self.name, self.hint, modifiers=modifiers, obvious=False, lasting=True
        )


TRAUMAS = plugin.table(RuleTable("head trauma", Trauma, TABLES / "head_trauma.toml"))


@plugin.hook
def collect_condition_types(ctx: Context) -> Iterator[ConditionType]:
    return (row.condition for row in TRAUMAS.at(ctx).values())


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "wound" and "head_trauma" in effects_of(ctx, blow) and not is_dead(ctx, blow.target):
        roll = ctx.roll("1d10", by=blow.target)
        if row := row_rolled(TRAUMAS.at(ctx).values(), int(roll.total)):
            ctx.card.say("Head trauma", roll=roll, verdict=row.name, tone="bad", seen_by=blow.target.insiders(ctx))
            afflict(ctx, blow.target, row.condition.id)
