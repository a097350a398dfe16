"""The GM's side of a fight, without a form for every foe."""

from typing import Annotated

from pydantic import Field

from dropleaf import GM_ONLY, Character, Context, Edit, Id, Model, Nothing, Refusal, distance_between
from dropleaf_plugins.combat.attacking import Declaration, declare, launch, objections_to
from dropleaf_plugins.combat.conditions import unable_to_act
from dropleaf_plugins.combat.encounter import Combatant, current_fight, in_order
from dropleaf_plugins.combat.health import is_dead
from dropleaf_plugins.combat.hooks import collect_weapons
from dropleaf_plugins.combat.pipeline import blows_are_waiting
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.combat.turns import fight_in_hand, move_on, seen_by_players


def _nearest_hero(ctx: Context, foe: Character) -> Character | None:
    """Those who are still on their feet come first, and the hidden are passed over."""
    fighters = [ctx.get(Character, each.character) for each in in_order(ctx)] or ctx.all(Character)
    heroes = [each for each in fighters if each.party and each.ready and not each.hidden and each is not foe]
    heroes = [each for each in heroes if not is_dead(ctx, each)]

    def order(hero: Character) -> tuple[bool, int]:
        distance = distance_between(ctx, foe, hero)
        return unable_to_act(ctx, hero) is not None, distance.feet if distance else 0

    return min(heroes, key=order, default=None)


def _attack(ctx: Context, foe: Character, target: Character | None, *, override: bool = False) -> str | None:
    """With its first weapon. Returns why it could not, if it could not."""
    if (target := target or _nearest_hero(ctx, foe)) is None or target is foe:
        return f"{foe} has nobody to attack."
    if not collect_weapons(ctx, foe):
        return f"{foe} has nothing to attack with."
    attack = declare(ctx, Declaration(attacker=foe.id, target=target.id))
    if (objections := objections_to(ctx, attack)) and not override:
        return f"{foe} did not attack. {objections[0]}"
    launch(ctx, attack, objections, override=override)
    return None


def _report(ctx: Context, problems: list[str], *, anything_done: bool) -> None:
    if problems and not anything_done:
        raise Refusal(problems[0])
    ctx.post("Left for you", seen_by=GM_ONLY, only_if_used=True)
    for problem in problems:
        ctx.card.say(problem, tone="warning")


def _go_on(ctx: Context) -> None:
    """A round does not end on unanswered blows, or they would land in the next."""
    fight = current_fight(ctx)
    to_come = (ctx.get(Character, each.character) for each in ctx.all(Combatant) if each.phase != "done")
    if fight and blows_are_waiting(ctx) and all(is_dead(ctx, each) for each in to_come):
        fight.awaits_answers = True
    else:
        move_on(ctx)


def _foes_acting(ctx: Context) -> list[tuple[Combatant, Character]]:
    """A hidden one is left to the GM, since attacking would give it away."""
    acting = [(each, ctx.get(Character, each.character)) for each in in_order(ctx) if each.phase == "acting"]
    return [(each, foe) for each, foe in acting if not foe.party and not foe.owner and seen_by_players(ctx, foe)]


@plugin.command("combat.run_foes", "Foes attack")
def run_foes(ctx: Context, args: Nothing) -> None:
    """Each foe in turn attacks the nearest hero, until a player is up, a foe is stuck or the round is over."""
    encounter = fight_in_hand(ctx)
    this_round, done = encounter.round, False
    problems: list[str] = []
    if not _foes_acting(ctx):
        raise Refusal("It is not a foe's turn.")
    while not problems and encounter.round == this_round and (foes := _foes_acting(ctx)):
        for combatant, foe in foes:
            if (problem := _attack(ctx, foe, None)) and not combatant.has_acted:
                problems.append(problem)
            else:
                combatant.phase, done = "done", True
        _go_on(ctx)
    _report(ctx, problems, anything_done=done)
    ctx.describe("Foes attack")


class GroupAttack(Model):
    attackers: Annotated[list[Id], Field(min_length=1, max_length=100)]
    target: Annotated[str, Field(max_length=100)] = ""  # Empty: each takes the nearest player character.
    override: bool = False


@plugin.command("combat.group_attack", "Attack as a group")
def group_attack(ctx: Context, args: GroupAttack) -> None:
    """They act now, as one, and give up their own places in this round."""
    target = ctx.get(Character, args.target) if args.target else None
    foes = [ctx.get(Character, key) for key in dict.fromkeys(args.attackers)]
    problems = []
    for foe in foes:
        places = [each for each in ctx.all(Combatant, of=foe) if each.phase != "done"]
        phases = [each.phase for each in places]
        for each in places:
            each.phase = "acting"
        if problem := _attack(ctx, foe, target, override=args.override):
            problems.append(problem)
        for each, phase in zip(places, phases, strict=True):
            each.phase = phase if problem else "done"
    _report(ctx, problems, anything_done=len(problems) < len(foes))
    _go_on(ctx)
    ctx.describe("Attack as a group")


@plugin.command("combat.foes_answer", "Let foes answer for themselves")
def set_foes_answer(ctx: Context, args: Edit[bool]) -> None:
    fight_in_hand(ctx).foes_answer = args.value
