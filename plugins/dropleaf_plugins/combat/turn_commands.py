"""Starting, running and ending a fight."""

from typing import Annotated

from pydantic import Field

from dropleaf import Amount, Character, Context, Edit, Id, Model, Nothing, Refusal, TableInfo, Token
from dropleaf_plugins.combat.encounter import ENCOUNTER, Combatant, Encounter, combatant_of, current_fight
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.combat.turns import end_fight, move_on, set_initiative, start_round


class Fighters(Model):
    characters: Annotated[list[Id], Field(max_length=500)] = []


def _fight(ctx: Context) -> Encounter:
    if (encounter := current_fight(ctx)) is None:
        raise Refusal("There is no fight going on.")
    return encounter


def _enlist(ctx: Context, ids: list[str]) -> list[Combatant]:
    characters = [ctx.get(Character, key) for key in dict.fromkeys(ids)]
    return [ctx.add(Combatant(character=each.id)) for each in characters if combatant_of(ctx, each) is None]


def _everyone_present(ctx: Context) -> list[str]:
    scene = ctx.all(TableInfo)[0].scene
    on_the_map = [token.character for token in ctx.all(Token, of=scene) if token.character] if scene else []
    return on_the_map or ctx.ids(Character)


@plugin.command("combat.start", "Start a fight")
def start(ctx: Context, args: Fighters) -> None:
    """With no characters named, it takes those on the scene that is shown."""
    if current_fight(ctx):
        raise Refusal("A fight is already going on.")
    encounter = ctx.add(Encounter(id=ENCOUNTER))
    if not _enlist(ctx, args.characters or _everyone_present(ctx)):
        raise Refusal("There is nobody to fight. Add some characters first.")
    ctx.describe("Start the fight")
    start_round(ctx, encounter)
    move_on(ctx)


@plugin.command("combat.join", "Add fighters")
def join(ctx: Context, args: Fighters) -> None:
    """A latecomer still gets a turn this round, however high its initiative."""
    _fight(ctx)
    for combatant in _enlist(ctx, args.characters):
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


@plugin.command("combat.next", "Next turn")
def next_turn(ctx: Context, args: Nothing) -> None:
    _fight(ctx)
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
    end_fight(ctx, _fight(ctx))
