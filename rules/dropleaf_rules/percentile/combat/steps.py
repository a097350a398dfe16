"""Brings the book's sums and reactions to each step of a blow."""

from collections.abc import Iterator

from dropleaf import Context, Modifier, Query
from dropleaf_plugins.combat import Action, Attack, Blow
from dropleaf_rules.percentile.character.body import UNLOCATED
from dropleaf_rules.percentile.combat.attacks import attack_modifiers
from dropleaf_rules.percentile.combat.defences import defence_modifiers, note_speed
from dropleaf_rules.percentile.combat.formulas import MATERIALS, action_line
from dropleaf_rules.percentile.combat.state import (
    Fighter,
    defensive_steps,
    fighting,
    kind_of,
    next_action,
    spend_action,
)
from dropleaf_rules.percentile.combat.tactics import charge_for_closing
from dropleaf_rules.percentile.combat.wounds import note_wound, wound_modifiers
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.numbers import line


def struck(blow: Blow) -> str:
    return blow.location.id if blow.location else UNLOCATED


@fighting.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if isinstance(attack := query.about, Attack):
        if query.target == "attack":
            yield from attack_modifiers(ctx, attack)
        elif query.target == "defence":
            yield from defence_modifiers(ctx, attack)
        elif query.target == "soak":
            yield from _shelter(ctx, attack)
    if query.concerns("treatment"):
        yield action_line("treat", 0, next_action(ctx, query.character), figures(ctx))
    if query.concerns("roll") and not query.concerns("stamina"):
        yield from wound_modifiers(ctx, query.character)


def _shelter(ctx: Context, attack: Attack) -> Iterator[Modifier]:
    fighter = ctx.data(attack.target, Fighter)
    if (cover := MATERIALS.at(ctx).get(fighter.cover)) and struck(attack) in fighter.covered:
        yield line(f"Cover: {cover.name.lower()}", cover.stops, "Ranged Modifiers")
    yield line("Fighting defensively", defensive_steps(ctx, attack.target), "Melee Modifiers")


@fighting.hook
def react_action(ctx: Context, action: Action) -> None:
    if action.kind != "attack":  # An attack is counted below, where it is known which hand made it.
        spend_action(ctx, action.character)


@fighting.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "soak":
        note_wound(ctx, blow)
    elif blow.step == "declare" and isinstance(blow, Attack):
        charge_for_closing(ctx, blow)
    elif blow.step == "roll" and isinstance(blow, Attack):
        spend_action(ctx, blow.attacker, kind_of(blow.weapon))
        note_speed(ctx, blow)
    elif blow.step == "defend" and isinstance(blow, Attack) and blow.defence:
        spend_action(ctx, blow.target, blow.defence.id)
