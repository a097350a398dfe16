"""A whole fight, played for the simulator with the plainest tactics."""

from contextlib import suppress

from dropleaf import Bout, BoutResult, Character, Context, Nothing, Refusal
from dropleaf_plugins.combat.ammunition import Reload, reload, reload_buttons
from dropleaf_plugins.combat.attacking import Declaration, declare, launch, objections_to
from dropleaf_plugins.combat.conditions import conditions_of
from dropleaf_plugins.combat.encounter import Combatant, current_fight
from dropleaf_plugins.combat.health import is_dead
from dropleaf_plugins.combat.hooks import collect_weapons
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.combat.turn_commands import Fighters, next_turn, start

_MOST_ROUNDS = 50
_TACTICS = (
    "There is no map, and everyone is in reach. Each fighter makes one attack a turn on a random foe who is still up, "
    "with its first weapon that can be used, and reloads when that is empty. Defences and other choices take their "
    "standing answers or defaults. Nobody casts, aims, heals or flees. A side loses when all of it is down or dead, "
    f"and {_MOST_ROUNDS} rounds is a draw."
)


def _is_up(ctx: Context, character: Character) -> bool:
    """A stun wears off, so it does not count."""
    held = conditions_of(ctx, character)
    return all(kind.can_act or (each.until is not None and kind.id != "unconscious") for each, kind in held)


def _take_turn(ctx: Context, fighter: Character, foes: list[Character]) -> None:
    target = foes[int(ctx.roll(f"1d{len(foes)}").total) - 1]
    for weapon in collect_weapons(ctx, fighter):
        attack = declare(ctx, Declaration(attacker=fighter.id, target=target.id, weapon=weapon.id))
        if not objections_to(ctx, attack):
            launch(ctx, attack, [])
            return
        for button in reload_buttons(ctx, fighter):
            if button.command == "combat.reload" and button.args["item"] == weapon.item:
                with suppress(Refusal):  # It has nothing left to load.
                    reload(ctx, Reload(item=weapon.item or ""))
                    return


@plugin.hook
def decide_bout(ctx: Context, bout: Bout) -> BoutResult:
    def standing(side: list[Character]) -> list[Character]:
        return [each for each in side if _is_up(ctx, each)]

    for combatant in ctx.all(Combatant):
        combatant.phase = "waiting"  # Or taking it out would pass the turn on.
    if fight := current_fight(ctx):
        ctx.delete(fight)
    start(ctx, Fighters(characters=[each.id for each in (*bout.side, *bout.against)]))
    ours, rounds = {each.id for each in bout.side}, 1
    side, against = standing(bout.side), standing(bout.against)
    while side and against and (fight := current_fight(ctx)) and fight.round <= _MOST_ROUNDS:
        rounds = fight.round
        # Those who act together all strike, even one whom another of them has just felled.
        for acting in [each for each in ctx.all(Combatant) if each.phase == "acting"]:
            _take_turn(ctx, ctx.get(Character, acting.character), against if acting.character in ours else side)
        side, against = standing(bout.side), standing(bout.against)
        if side and against:
            next_turn(ctx, Nothing())
    deaths, kills = (sum(is_dead(ctx, each) for each in group) for group in (bout.side, bout.against))
    return BoutResult(None if bool(side) == bool(against) else bool(side), rounds, deaths, kills, _TACTICS)
