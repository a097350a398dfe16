"""What fits into a round: initiative, movement, and how many attacks."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Tag
from dropleaf_plugins.combat import (
    ATTACKS,
    OTHER_ACTIONS,
    Action,
    Attack,
    Combatant,
    Initiative,
    combatant_of,
    counted,
    feet_moved,
    find_condition,
    is_rounds_end,
)
from dropleaf_rules.mystic.character import knacks_of, rank_in, stat_lines
from dropleaf_rules.mystic.combat.formulas.hitting import attacks_per_round
from dropleaf_rules.mystic.combat.gear import held
from dropleaf_rules.mystic.combat.plugin import Pace, decide_movement, plugin
from dropleaf_rules.mystic.combat.weapons import WeaponRow

_PACES: dict[Pace, int] = {"acting": 30, "free": 60, "sprint": 90}
_CRAWL = 5
_A_STEP = 10  # Less than this is footwork, not movement.
_SECOND_ATTACK, _WITH, _AT = "second_attack", "with:", "at:"


@plugin.hook
def decide_initiative(ctx: Context, character: Character) -> Initiative:
    roll = ctx.roll("1d10")
    die = Modifier(label="1d10", amount=int(roll.total), fixed=True)
    return Initiative([*stat_lines(ctx, character, "prowess"), die], roll)


def allowance(ctx: Context, character: Character, pace: Pace) -> int:
    if find_condition(ctx, character, "immobile"):
        return 0
    if find_condition(ctx, character, "broken_leg") or find_condition(ctx, character, "lost_leg"):
        return _CRAWL
    feet = decide_movement(ctx, character, pace)
    return _PACES[pace] if feet is None else feet


def is_moving(ctx: Context, character: Character) -> bool:
    return find_condition(ctx, character, "moving") is not None or feet_moved(ctx, character) >= _A_STEP


@plugin.hook
def decide_farthest_move(ctx: Context, character: Character) -> int:
    """A sprint needs a round of movement before it."""
    if counted(ctx, character, ATTACKS) or counted(ctx, character, OTHER_ACTIONS):
        return allowance(ctx, character, "acting")
    combatant = combatant_of(ctx, character)
    return allowance(ctx, character, "sprint" if combatant and combatant.moved_before >= _A_STEP else "free")


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    for key in ctx.ids(Combatant, of=character):
        if ctx.peek(key, "phase") == "acting" and (feet := feet_moved(ctx, character)):
            most = decide_farthest_move(ctx, character)
            hint = f"Up to {allowance(ctx, character, 'acting')} ft leaves time to act."
            yield Tag(text=f"Moved {feet} of {most} ft", tone="warning" if feet > most else "muted", hint=hint)


@plugin.hook
def collect_action_objections(ctx: Context, action: Action) -> Iterator[str]:
    character = action.character
    if counted(ctx, character, OTHER_ACTIONS) or (action.kind != "attack" and counted(ctx, character, ATTACKS)):
        yield f"{character} has already acted this round."
    if (feet := feet_moved(ctx, character)) and feet > (most := allowance(ctx, character, "acting")):
        yield f"{character} has moved {feet} ft, and can act only after {most} ft or less."


def _rate(ctx: Context, attack: Attack, row: WeaponRow, *, untrained: bool = False) -> int:
    rank = 0 if untrained else rank_in(ctx, attack.attacker, attack.weapon.ability)
    return attacks_per_round(row, rank, ambidextrous="ambidextrous" in knacks_of(ctx, attack.attacker))


def attack_budget_objections(ctx: Context, attack: Attack, row: WeaponRow) -> Iterator[str]:
    attacker, combatant = attack.attacker, combatant_of(ctx, attack.attacker)
    if combatant is None or not (used := {key for key in combatant.this_round if key.startswith(_WITH)}):
        return
    made, rate = combatant.this_round.get(_WITH + attack.weapon.id, 0), _rate(ctx, attack, row)
    if not made:
        one_each = {_WITH + item.id for item, each in held(ctx, attacker) if each.hands == 1}
        if "ambidextrous" not in knacks_of(ctx, attacker) or not {*used, _WITH + attack.weapon.id} <= one_each:
            yield f"{attacker} has already attacked this round."
    elif made >= rate:
        yield f"{attacker} has already attacked this round."
    elif row.rate == "standard":
        if not is_rounds_end(ctx, combatant):
            yield f"{attacker}'s second attack comes at the end of the round."
    elif made >= _rate(ctx, attack, row, untrained=True) and _AT + attack.target.id not in combatant.this_round:
        yield "The extra missile that skill earns must go at the same target."


def note_attack(ctx: Context, attack: Attack, row: WeaponRow) -> None:
    if combatant := combatant_of(ctx, attack.attacker):
        for key in (_WITH + attack.weapon.id, _AT + attack.target.id):
            combatant.this_round[key] = combatant.this_round.get(key, 0) + 1
        if row.rate == "standard" and _rate(ctx, attack, row) > 1:
            combatant.this_round[_SECOND_ATTACK] = 1


@plugin.hook
def decide_late_turn(ctx: Context, character: Character) -> bool | None:
    return counted(ctx, character, _SECOND_ATTACK) > 0 or None
