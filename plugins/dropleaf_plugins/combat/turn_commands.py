"""Starting, running and ending a fight."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import Amount, Button, Character, Context, Edit, Id, Model, Nothing, Refusal, TableInfo, Token
from dropleaf_plugins.combat.conditions import afflict, unable_to_act
from dropleaf_plugins.combat.encounter import ENCOUNTER, Combatant, Encounter, combatant_of, current_fight
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.combat.turns import (
    decide_may_wait,
    end_fight,
    fight_in_hand,
    give_way,
    move_on,
    set_initiative,
    start_round,
)


class Fighters(Model):
    characters: Annotated[list[Id], Field(max_length=500)] = []
    surprised: Annotated[list[Id], Field(max_length=500)] = []  # They lose this round.


def _enlist(ctx: Context, ids: list[str], surprised: list[str]) -> list[Combatant]:
    characters = [ctx.get(Character, key) for key in dict.fromkeys([*ids, *surprised])]
    for character in characters:
        if not character.ready:
            raise Refusal(f"{character} is still being made.")
        if character.id in surprised:
            afflict(ctx, character, "surprised", rounds=1)
    return [ctx.add(Combatant(character=each.id)) for each in characters if combatant_of(ctx, each) is None]


def _everyone_present(ctx: Context) -> list[str]:
    scene = ctx.all(TableInfo)[0].scene
    on_the_map = [token.character for token in ctx.all(Token, of=scene) if token.character] if scene else []
    return [key for key in on_the_map or ctx.ids(Character) if ctx.get(Character, key).ready]


@plugin.command("combat.start", "Start a fight")
def start(ctx: Context, args: Fighters) -> None:
    """With no characters named, it takes those on the scene that is shown."""
    if current_fight(ctx):
        raise Refusal("A fight is already going on.")
    encounter = ctx.add(Encounter(id=ENCOUNTER))
    if not _enlist(ctx, args.characters or _everyone_present(ctx), args.surprised):
        raise Refusal("There is nobody to fight. Add some characters first.")
    ctx.describe("Start the fight")
    start_round(ctx, encounter)
    move_on(ctx)


@plugin.command("combat.join", "Add fighters")
def join(ctx: Context, args: Fighters) -> None:
    """A latecomer still gets a turn this round, however high its initiative."""
    fight_in_hand(ctx)
    for combatant in _enlist(ctx, args.characters, args.surprised):
        set_initiative(ctx, combatant)


class OneFighter(Model):
    character: Id


def _combatant(ctx: Context, character: Character) -> Combatant:
    if (combatant := combatant_of(ctx, character)) is None:
        raise Refusal(f"{character} is not in the fight.")
    return combatant


@plugin.command("combat.leave", "Take a fighter out")
def leave(ctx: Context, args: OneFighter) -> None:
    character = ctx.get(Character, args.character)
    ctx.describe(f"Take {character} out of the fight")
    ctx.delete(_combatant(ctx, character))


@plugin.command("combat.end_turn", "End a turn", who="anyone")
def end_turn(ctx: Context, args: OneFighter) -> None:
    character = ctx.owned(Character, args.character)
    combatant = _combatant(ctx, character)
    if combatant.phase != "acting":
        raise Refusal(f"It is not {character}'s turn.")
    combatant.phase = "done"
    ctx.describe(f"End {character}'s turn")
    move_on(ctx)


def turn_buttons(ctx: Context, character: Character, combatant: str) -> Iterator[Button]:
    phase, held = ctx.peek(combatant, "phase"), ctx.peek(combatant, "held")
    if phase == "acting":
        yield Button(label="End turn", command="combat.end_turn", args={"character": character.id})
        if not held and decide_may_wait(ctx, character):
            yield Button(label="Wait", command="combat.wait", args={"character": character.id})
    elif phase == "waiting" and held:
        yield Button(label="Step in", command="combat.step_in", args={"character": character.id})


@plugin.command("combat.wait", "Wait", who="anyone")
def wait(ctx: Context, args: OneFighter) -> None:
    character = ctx.owned(Character, args.character)
    combatant = _combatant(ctx, character)
    if combatant.phase != "acting":
        raise Refusal(f"It is not {character}'s turn.")
    if combatant.held or combatant.has_acted or not decide_may_wait(ctx, character):
        raise Refusal(f"{character} cannot wait now.")
    ctx.describe(f"{character} waits")
    combatant.held = True
    give_way(ctx, combatant)


@plugin.command("combat.step_in", "Step in", who="anyone")
def step_in(ctx: Context, args: OneFighter) -> None:
    """It acts beside whoever has the turn, who keeps it."""
    character = ctx.owned(Character, args.character)
    combatant = _combatant(ctx, character)
    if combatant.phase != "waiting" or not combatant.held:
        raise Refusal(f"{character} is not waiting to act.")
    if condition := unable_to_act(ctx, character):
        raise Refusal(f"{character} is {condition.lower()}.")
    ctx.describe(f"{character} steps in")
    combatant.phase, combatant.together = "acting", False


@plugin.command("combat.next", "Next turn")
def next_turn(ctx: Context, args: Nothing) -> None:
    fight_in_hand(ctx)
    for combatant in ctx.all(Combatant):
        if combatant.phase == "acting":
            combatant.phase = "done"
    ctx.describe("Next turn")
    move_on(ctx)


class Score(Edit[Amount]):
    character: Id


@plugin.command("combat.set_initiative", "Change an initiative")
def change_initiative(ctx: Context, args: Score) -> None:
    initiative = _combatant(ctx, ctx.get(Character, args.character)).initiative
    initiative.add("Set by the GM", args.replacing(initiative.total) - initiative.total)


@plugin.command("combat.end", "End the fight")
def end(ctx: Context, args: Nothing) -> None:
    end_fight(ctx, fight_in_hand(ctx))
