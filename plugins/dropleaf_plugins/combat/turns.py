"""Rounds and turns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from dropleaf import GM_ONLY, Character, Context, Entity, Modifier, Query, Refusal, Roll, position_of, tally
from dropleaf_plugins.combat.conditions import unable_to_act
from dropleaf_plugins.combat.encounter import (
    Combatant,
    Encounter,
    combatant_of,
    current_fight,
    feet_moved,
    in_order,
    round_seconds,
    rounds_in_words,
)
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


@plugin.decides
def decide_may_wait(ctx: Context, character: Character) -> bool | None:
    """Whether a fighter may put off its turn, and step in later in the round."""


@plugin.decides
def decide_late_turn(ctx: Context, character: Character) -> bool | None:
    """Whether a fighter acts again once everyone has had a turn. `Combatant.late` is then set."""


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


def fight_in_hand(ctx: Context) -> Encounter:
    if (encounter := current_fight(ctx)) is None:
        raise Refusal("There is no fight going on.")
    return encounter


def seen_by_players(ctx: Context, character: Character) -> bool:
    return character.audience(ctx).has_players


def set_initiative(ctx: Context, combatant: Combatant) -> None:
    character = ctx.get(Character, combatant.character)
    found = decide_initiative(ctx, character) or Initiative(base=())
    combatant.initiative = tally(ctx, Query("initiative", character), [*found.base, *combatant.owed])
    combatant.tiebreak, combatant.owed = list(found.tiebreak), []
    if found.roll and ctx.has_card:
        seen_by = character.insiders(ctx)
        ctx.card.say(f"{character}", roll=found.roll, breakdown=combatant.initiative, seen_by=seen_by)


def roll_off(ctx: Context, dice: str, *, lowest_first: bool = False) -> None:
    """Breaks every tie in the order: tied fighters roll until they differ. Call it as a round starts."""
    living = [each for each in ctx.all(Combatant) if not is_dead(ctx, ctx.get(Character, each.character))]
    while tied := _tied(living):
        for combatant in tied:
            roll = ctx.roll(dice)
            combatant.tiebreak.append(int(roll.total) * (-1 if lowest_first else 1))
            # A player who saw a roll-off would know of a fighter as fast as theirs, even a hidden one.
            text = (
                f"{ctx.get(Character, combatant.character)}: roll-off, {'lowest' if lowest_first else 'highest'} first"
            )
            ctx.card.say(text, roll=roll, seen_by=GM_ONLY)


def _tied(fighters: list[Combatant]) -> list[Combatant]:
    sharing = Counter(each.rank for each in fighters)
    return [each for each in fighters if sharing[each.rank] > 1]


def delay(ctx: Context, character: Character, label: str, amount: int) -> None:
    """Takes from a fighter's initiative: this round's if it has yet to act, and otherwise the next's."""
    if (combatant := combatant_of(ctx, character)) is None:
        return
    if combatant.has_acted:
        combatant.owed.append(Modifier(label=label, amount=-amount, fixed=True))
        return
    combatant.initiative.add(label, -amount)
    if any(other.phase != "done" and other.rank > combatant.rank for other in ctx.all(Combatant)):
        give_way(ctx, combatant)


def give_way(ctx: Context, combatant: Combatant) -> None:
    """An acting fighter goes back into the order, and its turn resumes when its place comes up."""
    if combatant.phase == "acting":
        combatant.phase = "waiting"
        move_on(ctx)


def start_round(ctx: Context, encounter: Encounter) -> None:
    encounter.round += 1
    ctx.post(f"Round {encounter.round}")
    for combatant in ctx.all(Combatant):
        combatant.phase, combatant.this_round = "waiting", {}
        combatant.started = combatant.together = combatant.held = combatant.late = False
        if not is_dead(ctx, ctx.get(Character, combatant.character)):
            set_initiative(ctx, combatant)
    react_round_started(ctx, encounter)


def end_round(ctx: Context, encounter: Encounter) -> None:
    ctx.post(f"Round {encounter.round} ends", only_if_used=True)
    react_round_ended(ctx, encounter)
    _pass_a_round(ctx)


def end_fight(ctx: Context, encounter: Encounter) -> None:
    fighters = [ctx.get(Character, combatant.character) for combatant in ctx.all(Combatant)]
    ctx.post(f"The fight ends after {rounds_in_words(encounter.round)}")
    react_round_ended(ctx, encounter)
    ctx.delete(encounter)
    ctx.pass_time(round_seconds(ctx))
    react_fight_ended(ctx, fighters)


def _pass_a_round(ctx: Context) -> None:
    # What befalls a fighter as the clock moves counts from the new round, not from the one after.
    for combatant in ctx.all(Combatant):
        combatant.phase, combatant.this_round = "waiting", {}
    ctx.pass_time(round_seconds(ctx))


def move_on(ctx: Context) -> None:
    """If nobody is acting, gives the turn to the next who can. It starts one new round at most."""
    new_round = False
    while (encounter := current_fight(ctx)) is not None:
        order, encounter.awaits_answers = in_order(ctx), False
        if not order:
            end_fight(ctx, encounter)
            return
        hidden = _out_of_sight(ctx, order)
        acting = [each for each in order if each.phase == "acting"]
        if any(each.id not in hidden for each in acting):
            return
        more_to_share = any(each.phase == "waiting" and _gives_cover(ctx, each, hidden) for each in order)
        for each in acting:
            each.phase = "waiting" if more_to_share and not each.has_acted else "done"
        if any(each.phase == "waiting" for each in order):
            _start_turns(ctx, _next_group(ctx, order, hidden))
        elif late := [each for each in order if _has_late_turn(ctx, each)]:
            for each in late:
                each.phase, each.late = "waiting", True
        elif new_round:
            return
        else:
            new_round = True
            end_round(ctx, encounter)
            start_round(ctx, encounter)


def _has_late_turn(ctx: Context, combatant: Combatant) -> bool:
    return not combatant.late and bool(decide_late_turn(ctx, ctx.get(Character, combatant.character)))


def _out_of_sight(ctx: Context, order: list[Combatant]) -> set[str]:
    """Those who must share a turn with a fighter that players see. With none fit to act, they take their own."""
    hidden = {each.id for each in order if not seen_by_players(ctx, ctx.get(Character, each.character))}
    return hidden if hidden and any(_gives_cover(ctx, each, hidden) for each in order) else set()


def _gives_cover(ctx: Context, combatant: Combatant, hidden: set[str]) -> bool:
    return combatant.id not in hidden and not unable_to_act(ctx, ctx.get(Character, combatant.character))


def _next_group(ctx: Context, order: list[Combatant], hidden: set[str]) -> list[Combatant]:
    """A hidden fighter shares the turn of the next one that players see, so that they notice no gap."""
    waiting = [each for each in order if each.phase == "waiting"]
    seen = [each for each in waiting if each.id not in hidden]
    group = [each for each in seen if each.rank == seen[0].rank]
    if not hidden or (group and not any(_gives_cover(ctx, each, hidden) for each in group)):
        return group
    if any(_gives_cover(ctx, each, hidden) for each in seen[len(group) :]):
        return [each for each in waiting if each.rank >= group[0].rank]
    # The round's last turn to share, so any second turns are taken now.
    for each in order:
        if each.id in hidden and each.phase == "done" and _has_late_turn(ctx, each):
            each.phase, each.late = "waiting", True
    return [each for each in order if each in group or (each.id in hidden and each.phase == "waiting")]


def is_rounds_end(ctx: Context, combatant: Combatant) -> bool:
    """Whether it may do what waits for the end of the round. For a hidden fighter, that is the last turn it shares."""
    if combatant.late:
        return True
    order = in_order(ctx)
    hidden = _out_of_sight(ctx, order)
    return combatant.id in hidden and not any(
        each.phase == "waiting" and _gives_cover(ctx, each, hidden) for each in order
    )


def _start_turns(ctx: Context, group: list[Combatant]) -> None:
    for combatant in group:
        character = ctx.get(Character, combatant.character)
        combatant.phase = "acting"
        if not combatant.started and not is_dead(ctx, character):
            combatant.moved_before = feet_moved(ctx, character)
            combatant.started, combatant.origin = True, position_of(ctx, character)
            ctx.post(f"{character}'s turn", seen_by=character.audience(ctx), only_if_used=True)
            react_turn_started(ctx, character)
        if unable_to_act(ctx, character):
            combatant.phase = "done"
    ranks = [each.rank for each in group if each.phase == "acting"]
    for combatant in group:
        combatant.together = ranks.count(combatant.rank) > 1


@plugin.hook
def react_deleted(ctx: Context, entity: Entity) -> None:
    if isinstance(entity, Combatant) and (entity.phase == "acting" or not ctx.ids(Combatant)):
        move_on(ctx)
