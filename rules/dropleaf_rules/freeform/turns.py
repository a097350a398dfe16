"""A turn order, from the initiative roll that the GM defines."""

import math
from collections.abc import Iterator

from dropleaf import Call, Character, Context, Edit, Modifier, Plugin, Section, Text, Toggle, attributes_of, total
from dropleaf_plugins.combat import Initiative, combatant_of
from dropleaf_rules.freeform.designer import DICE_HINT, TAB
from dropleaf_rules.freeform.expressions import checked_uses, problem_with
from dropleaf_rules.freeform.template import INITIATIVE, TEXT_LENGTH, Line, SheetPart, fields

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
    values = attributes_of(ctx, character)
    if problem := problem_with(rule.expression, values):
        # One badly filled-in sheet must not keep the fight from starting.
        if ctx.has_card:
            ctx.card.say(f"{character} has initiative 0. {problem}", tone="warning", seen_by=character.owners(ctx))
        return _scored("No roll", 0)
    roll = ctx.roll(rule.expression, values, by=character)
    return Initiative(_scored(rule.expression, math.floor(roll.total)).base, roll)


def _scored(label: str, score: int) -> Initiative:
    return Initiative([Modifier(label=label, amount=score, fixed=True, source=plugin.manifest.title)])


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    rule = ctx.get(SheetPart, INITIATIVE)
    dice = Text(
        label="Initiative roll",
        hint=f"The highest goes first. {DICE_HINT}",
        value=rule.expression,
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
    rule.expression = args.replacing(rule.expression).strip()
    rule.uses = checked_uses(rule.expression, fields(ctx))


class EachRound(Edit[bool]):
    pass


@plugin.command("freeform.set_each_round", "Change how often initiative is rolled")
def set_each_round(ctx: Context, args: EachRound) -> None:
    ctx.get(SheetPart, INITIATIVE).each_round = args.value
