"""Rounds and turns."""

from collections.abc import Sequence
from dataclasses import dataclass

from dropleaf import Character, Context, Entity, Modifier, Query, Roll, tally
from dropleaf_plugins.combat.conditions import unable_to_act
from dropleaf_plugins.combat.encounter import Combatant, Encounter, current_fight, in_order, round_seconds
from dropleaf_plugins.combat.health import is_dead
from dropleaf_plugins.combat.plugin import plugin


@dataclass(frozen=True, slots=True)
class Initiative:
    base: Sequence[Modifier]  # With a line for any die that was rolled.
    roll: Roll | None = None
    tiebreak: Sequence[int] = ()


@plugin.decides
def decide_initiative(ctx: Context, character: Character) -> Initiative | None:
    """Asked as each round starts, and for a latecomer. Modifiers for "initiative" are added to it."""


@plugin.reacts
def react_round_started(ctx: Context, encounter: Encounter) -> None:
    """Initiative is set, and nobody has acted yet."""


@plugin.reacts
def react_round_ended(ctx: Context, encounter: Encounter) -> None:
    """Everyone has had a turn, and the clock is about to move."""


@plugin.reacts
def react_turn_started(ctx: Context, character: Character) -> None:
    """Once a round for each living fighter, even one that cannot act."""


@plugin.reacts
def react_fight_ended(ctx: Context, fighters: list[Character]) -> None:
    """The fight is over."""


def set_initiative(ctx: Context, combatant: Combatant) -> None:
    character = ctx.get(Character, combatant.character)
    found = decide_initiative(ctx, character) or Initiative(base=())
    combatant.initiative = tally(ctx, Query("initiative", character), found.base)
    combatant.tiebreak = list(found.tiebreak)
    if found.roll and ctx.has_card:
        seen_by = character.insiders(ctx)
        ctx.card.say(f"{character}", roll=found.roll, breakdown=combatant.initiative, seen_by=seen_by)


def start_round(ctx: Context, encounter: Encounter) -> None:
    encounter.round += 1
    ctx.post(f"Round {encounter.round}")
    for combatant in ctx.all(Combatant):
        combatant.phase, combatant.this_round = "waiting", {}
        if not is_dead(ctx, ctx.get(Character, combatant.character)):
            set_initiative(ctx, combatant)
    react_round_started(ctx, encounter)


def end_round(ctx: Context, encounter: Encounter) -> None:
    ctx.post(f"Round {encounter.round} ends", only_if_used=True)
    react_round_ended(ctx, encounter)
    ctx.pass_time(round_seconds(ctx))


def end_fight(ctx: Context, encounter: Encounter) -> None:
    fighters = [ctx.get(Character, combatant.character) for combatant in ctx.all(Combatant)]
    ctx.post(f"The fight ends after {encounter.round} round{'s' * (encounter.round != 1)}")
    react_round_ended(ctx, encounter)
    ctx.delete(encounter)
    ctx.pass_time(round_seconds(ctx))
    react_fight_ended(ctx, fighters)


def move_on(ctx: Context) -> None:
    """If nobody is acting, gives the turn to the next who can. It starts one new round at most."""
    new_round = False
    while (encounter := current_fight(ctx)) is not None:
        order = in_order(ctx)
        if not order:
            end_fight(ctx, encounter)
            return
        shown = {each.id for each in order if ctx.get(Character, each.character).audience(ctx).everyone}
        acting = [each for each in order if each.phase == "acting"]
        if any(each.id in shown or not shown for each in acting):
            return
        for each in acting:
            each.phase = "done"
        if waiting := [each for each in order if each.phase == "waiting"]:
            _start_turns(ctx, _next_group(waiting, shown))
        elif new_round:
            return
        else:
            new_round = True
            end_round(ctx, encounter)
            start_round(ctx, encounter)


def _next_group(waiting: list[Combatant], shown: set[str]) -> list[Combatant]:
    """A hidden fighter shares the turn of the next one that players see, so that they notice no gap."""
    seen = [each for each in waiting if each.id in shown]
    rank = (seen or waiting)[0].rank
    if shown and all(each.rank == rank for each in seen):
        return waiting
    return [each for each in waiting if each.rank >= rank]


def _start_turns(ctx: Context, group: list[Combatant]) -> None:
    for combatant in group:
        character = ctx.get(Character, combatant.character)
        combatant.phase = "acting"
        if not is_dead(ctx, character):
            ctx.post(f"{character}'s turn", seen_by=character.audience(ctx), only_if_used=True)
            react_turn_started(ctx, character)
        if unable_to_act(ctx, character):
            combatant.phase = "done"


@plugin.hook
def react_deleted(ctx: Context, entity: Entity) -> None:
    if isinstance(entity, Combatant) and (entity.phase == "acting" or not ctx.ids(Combatant)):
        move_on(ctx)
