"""What weapons, shields and armour do in an attack."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import Character, Context, Data, Modifier, Query, Seen
from dropleaf_plugins.combat import (
    Attack,
    Blow,
    ConditionType,
    Defence,
    Magazine,
    afflict,
    durability_left,
    is_dead,
    round_seconds,
    unload,
)
from dropleaf_plugins.inventory import Item, carried, set_equipped, use_up
from dropleaf_rules.micea import gear
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.combat.attacks import facing_of, may_defend, row_of
from dropleaf_rules.micea.combat.formulas import Layer, slots_struck
from dropleaf_rules.micea.combat.rounds import HELD, fighting
from dropleaf_rules.micea.gear import worn
from dropleaf_rules.micea.numbers import line
from dropleaf_rules.micea.tables import WEAPONS, WeaponRow

plugin = part("arms", "Weapons, black powder, shields and armour in a fight.", fighting.id, gear.plugin.id)

_SHIELD, _BURNING = "shield", "burning"


@plugin.data(Item)
class Aim(Data):
    readied: Annotated[bool, Seen.OWNERS] = False


def _shielded(blow: Blow) -> bool:
    if not (isinstance(blow, Attack) and blow.defence and blow.defence_roll):
        return False
    return blow.defence.id == _SHIELD and blow.defence_roll.passed


def layers_struck(ctx: Context, blow: Blow) -> list[tuple[Item, Layer]]:
    """From the outside in."""
    if blow.ignores_armour or blow.location is None:
        return []
    pieces: dict[str, tuple[Item, Layer]] = {
        piece.slot: (item, Layer(piece, durability_left(ctx, item))) for item, piece in worn(ctx, blow.target)
    }
    slots = slots_struck(blow.location.id, facing_of(blow), shielded=_shielded(blow))
    return [pieces[slot] for slot in slots if slot in pieces]


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if query.target == "soak" and isinstance(query.about, Blow):
        for item, layer in layers_struck(ctx, query.about):
            yield line(item.name, layer.holds, "Armor Prices and Notes")


@plugin.hook
def collect_defences(ctx: Context, attack: Attack) -> Iterator[Defence]:
    for item, piece in worn(ctx, attack.target):
        holds = Layer(piece, durability_left(ctx, item)).holds
        if piece.slot == _SHIELD and holds and may_defend(ctx, attack.target):
            hint = f"A success takes {holds} off the blow."
            yield Defence(id=_SHIELD, label=f"Block with {item.name}", ability="shield", hint=hint, partial=True)


@plugin.hook
def collect_condition_types(ctx: Context) -> Iterator[ConditionType]:
    dice = f"{max(1, WEAPONS.at(ctx)['fire_pot'].dice)}d6"
    yield ConditionType(_BURNING, "Burning", f"Takes {dice} each round, past all armour.", drain=dice)
    yield ConditionType(HELD, "Held", "Cannot move, dodge or act, except to break free with a DEX check.")


@plugin.hook
def decide_magazine(ctx: Context, item: Item) -> Magazine | None:
    row = WEAPONS.at(ctx).get(item.ware or "")
    return Magazine(row.shots, row.reload_rounds, row.ammunition, per_shot=True) if row and row.shots else None


@plugin.hook
def react_bought(ctx: Context, item: Item) -> None:
    if decide_magazine(ctx, item):
        unload(ctx, item)


@plugin.hook
def react_equipped(ctx: Context, item: Item) -> None:
    ctx.data(item, Aim).readied = False


@plugin.hook
def collect_attack_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    row, item, attacker = row_of(ctx, attack), ctx.find(Item, attack.weapon.item), attack.attacker
    if row is None or item is None:
        return
    if row.special == "must_be_readied" and attack.in_fight and not ctx.data(item, Aim).readied:
        yield f"{item} must be readied first, which takes a turn."
    if row.special == "needs_quiver" and attacker.party and all(i.ware != "quiver" for i in carried(ctx, attacker)):
        yield f"{attacker} has no quiver to draw arrows from."


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if (row := row_of(ctx, blow)) is None:
        return
    if blow.step == "roll" and (item := ctx.find(Item, blow.weapon.item)):
        _let_fly(ctx, item, row)
    elif blow.step == "defend" and row.special == "entangles" and not blow.stopped:
        afflict(ctx, blow.target, HELD)
        blow.stopped = row.fixed_dice and row.dice <= 0
    elif blow.step == "wound" and row.special == "burns" and not is_dead(ctx, blow.target):
        _set_alight(ctx, blow.attacker, blow.target)


def _let_fly(ctx: Context, item: Item, row: WeaponRow) -> None:
    ctx.data(item, Aim).readied = False
    if row.range_m and not row.shots:
        set_equipped(ctx, item, False)
        if row.special == "burns":
            use_up(ctx, item)


def _set_alight(ctx: Context, thrower: Character | None, target: Character) -> None:
    """The hit itself is the first round of the fire."""
    roll = ctx.roll("1d3", by=thrower)
    ctx.card.say("Rounds of fire, this one included", roll=roll, seen_by=target.audience(ctx))
    if more := int(roll.total) - 1:
        afflict(ctx, target, _BURNING, seconds=more * round_seconds(ctx))
