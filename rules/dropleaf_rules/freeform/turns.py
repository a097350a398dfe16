"""A turn order, from the initiative roll that the GM defines."""

import math
from collections.abc import Iterator

from dropleaf import Call, Character, Context, Edit, Modifier, Plugin, Section, Text, Toggle, attributes_of, total
from dropleaf_plugins.combat import Initiative, combatant_of
from dropleaf_rules.freeform.designer import DICE_HINT, TAB
from dropleaf_rules.freeform.expressions import expression_of, problem_with, set_expression
from dropleaf_rules.freeform.template import INITIATIVE, TEXT_LENGTH, Line, SheetPart

plugin = Plugin(
    "freeform.turns",
    title="Turn order",
    description="Orders a fight by an initiative roll that the GM defines.",
    layer="ruleset",
    rulesets=["freeform"],
    requires=["freeform", "combat"],
)


@plugin.hook
def decide_initiative(ctx: Context, character: Character) -> Initiative:
    rule, combatant = ctx.get(SheetPart, INITIATIVE), combatant_of(ctx, character)
    if combatant and combatant.initiative.modifiers and not rule.each_round:
        # The roll and the GM's changes carry over. Other plugins add their lines afresh.
        lines = combatant.initiative.modifiers
        return _scored("Initiative", total(line for line in lines if line.source in (None, plugin.manifest.title)))
    expression, values = expression_of(ctx, rule), attributes_of(ctx, character)
    if problem := problem_with(expression, values):
        # One badly filled-in sheet must not keep the fight from starting.
        if ctx.has_card:
            ctx.card.say(f"{character} has initiative 0. {problem}", tone="warning", seen_by=character.owners(ctx))
        return _scored("No roll", 0)
    roll = ctx.roll(expression, values, by=character)
    return Initiative(_scored(expression, math.floor(roll.total)).base, roll)


def _scored(label: str, score: int) -> Initiative:
    return Initiative([Modifier(label=label, amount=score, fixed=True, source=plugin.manifest.title)])


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    rule = ctx.get(SheetPart, INITIATIVE)
    dice = Text(
        label="Initiative roll",
        hint=f"The highest goes first. {DICE_HINT}",
        value=expression_of(ctx, rule),
        max_length=TEXT_LENGTH,
        edit=Call(command="freeform.set_initiative"),
    )
    again = Toggle(label="Roll again each round", value=rule.each_round, edit=Call(command="freeform.set_each_round"))
    yield Section(id="initiative_rule", title="Initiative", tab=TAB, order=31, widgets=[dice, again])


class NewExpression(Edit[Line]):
    pass


@plugin.command("freeform.set_initiative", "Change the initiative roll")
def set_initiative(ctx: Context, args: NewExpression) -> None:
    rule = ctx.get(SheetPart, INITIATIVE)
    set_expression(ctx, rule, args.replacing(expression_of(ctx, rule)))


class EachRound(Edit[bool]):
    pass


@plugin.command("freeform.set_each_round", "Change how often initiative is rolled")
def set_each_round(ctx: Context, args: EachRound) -> None:
    ctx.get(SheetPart, INITIATIVE).each_round = args.value
