"""Foes who are losing may run. The GM is offered the roll on the card of the blow, and chooses."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import GM_ONLY, Button, Character, Context, Id, Model, Section
from dropleaf_plugins.checks import prepare
from dropleaf_plugins.combat import (
    Blow,
    Combatant,
    ConditionType,
    afflict,
    combatant_of,
    cure,
    find_condition,
    unable_to_act,
)
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.combat.state import fighting
from dropleaf_rules.percentile.combat.wounds import newly

plugin = part("morale", "Foes who are losing roll Will or flee.", fighting.id)

_FLEEING = ConditionType("fleeing", "Fleeing", "Runs until a few rounds after the fight ends.")
_WAS_STANDING = "percentile.was_standing"


@plugin.hook
def collect_condition_types() -> Iterator[ConditionType]:
    yield _FLEEING


def _button(label: str, characters: list[Character]) -> Button:
    return Button(
        label=label, command="percentile.morale", args={"characters": [each.id for each in characters]}, seen_by=GM_ONLY
    )


@plugin.hook
def collect_sheet(character: Character) -> Iterator[Section]:
    if not character.party:
        yield Section(id="fighting", title="Fighting", widgets=[_button("Test morale", [character])])


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    target = blow.target
    if target.party or blow.step not in ("damage", "aftermath") or not combatant_of(ctx, target):
        return
    standing = not unable_to_act(ctx, target)
    if blow.step == "damage":
        blow.notes[_WAS_STANDING] = standing
    elif standing and newly(ctx, blow, "severe"):
        ctx.card.buttons.append(_button("Badly hurt: test morale", [target]))
    elif not standing and blow.notes.get(_WAS_STANDING):
        side = [foe for each in ctx.all(Combatant) if not (foe := ctx.get(Character, each.character)).party]
        left = [foe for foe in side if not unable_to_act(ctx, foe)]
        if left and 2 * len(left) <= len(side):
            ctx.card.buttons.append(_button("Half are down: test morale", left))


class Wavering(Model):
    characters: Annotated[list[Id], Field(min_length=1, max_length=500)]


@plugin.command("percentile.morale", "Test morale")
def roll_morale(ctx: Context, args: Wavering) -> None:
    for key in dict.fromkeys(args.characters):
        character = ctx.get(Character, key)
        ctx.post(f"{character}: morale", seen_by=character.audience(ctx))
        if not prepare(ctx, character, "will", tags=["morale"]).roll(ctx, "Will").passed:
            if combatant_of(ctx, character):
                afflict(ctx, character, _FLEEING.id)
            else:
                _run_on(ctx, character)


@plugin.hook
def react_fight_ended(ctx: Context, fighters: list[Character]) -> None:
    for character in fighters:
        if find_condition(ctx, character, _FLEEING.id):
            cure(ctx, character, _FLEEING.id)
            if not unable_to_act(ctx, character):
                _run_on(ctx, character)


def _run_on(ctx: Context, character: Character) -> None:
    afflict(ctx, character, _FLEEING.id, rounds=int(ctx.roll("1d10").total))
