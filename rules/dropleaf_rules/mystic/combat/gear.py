"""Weapons, shields, armour and supplies as things that characters carry."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from dropleaf import Character, Context
from dropleaf_plugins.combat import combatant_of
from dropleaf_plugins.inventory import Item, Ware, carried, equipped, give, set_equipped
from dropleaf_rules.mystic.combat.plugin import arms
from dropleaf_rules.mystic.combat.weapons import (
    ARMOUR,
    CHARGES,
    SHIELDS,
    SUPPLIES,
    WEAPONS,
    ArmourRow,
    ShieldRow,
    WeaponRow,
)

R = TypeVar("R")

BARE = ("punch", "kick")
DRAWN, PUT_AWAY = "drawn", "put_away"
_HANDS = 2
_SPARE_SHOTS = 12

arms.table(WEAPONS)
arms.table(ARMOUR)
arms.table(SHIELDS)
arms.table(CHARGES)
arms.table(SUPPLIES)


@arms.hook
def collect_wares(ctx: Context) -> Iterator[Ware]:
    shields = SHIELDS.at(ctx)
    not_items = {*BARE, "shield_bash", *shields}
    yield from (row.ware for row in WEAPONS.at(ctx).values() if row.id not in not_items)
    for table in (shields, ARMOUR.at(ctx), CHARGES.at(ctx), SUPPLIES.at(ctx)):
        yield from (row.ware for row in table.values())


def outfit(ctx: Context, character: Character, *wares: str, ready: bool = True) -> None:
    """Gives these wares, in hand or worn if `ready`, and spare ammunition. It works whichever subsystems are on."""
    known = {ware.id: ware for ware in collect_wares(ctx)}
    for key in wares:
        give(ctx, character, known[key], equipped=ready and known[key].use != "carry")
        if (weapon := WEAPONS.at(ctx).get(key)) and weapon.reload and weapon.ammunition in known:
            give(ctx, character, known[weapon.ammunition], quantity=max(2, _SPARE_SHOTS // max(1, weapon.shots)))
        elif weapon and weapon.missile in known:
            give(ctx, character, known[weapon.missile], quantity=_SPARE_SHOTS)


def _in_use(ctx: Context, character: Character) -> list[Item]:
    return equipped(ctx, character) if ctx.is_on("inventory") else []


def with_rows(items: Iterable[Item], table: Mapping[str, R]) -> list[tuple[Item, R]]:
    return [(item, table[item.ware]) for item in items if item.ware and item.ware in table]


def carrying(ctx: Context, character: Character, ware: str) -> Item | None:
    items = carried(ctx, character) if ctx.is_on("inventory") else []
    return next((item for item in items if item.ware == ware), None)


def wielded(ctx: Context, character: Character) -> list[tuple[Item, WeaponRow]]:
    """The first is in the good hand."""
    weapons, shields = WEAPONS.at(ctx), SHIELDS.at(ctx)
    items = (item for item in _in_use(ctx, character) if item.ware not in shields)
    return with_rows(items, weapons)


def held(ctx: Context, character: Character) -> list[tuple[Item, WeaponRow]]:
    """What can be dropped or knocked away, unlike claws."""
    return [(item, row) for item, row in wielded(ctx, character) if row.hands]


def shield_of(ctx: Context, character: Character) -> tuple[Item, ShieldRow] | None:
    shields = SHIELDS.at(ctx)
    return next(iter(with_rows(_in_use(ctx, character), shields)), None)


def worn(ctx: Context, character: Character) -> list[tuple[Item, ArmourRow]]:
    return with_rows(_in_use(ctx, character), ARMOUR.at(ctx))


def armour_penalty(ctx: Context, character: Character) -> int:
    return sum(piece.penalty for _, piece in worn(ctx, character))


def hands_for(ctx: Context, item: Item) -> int:
    if item.ware in SHIELDS.at(ctx):
        return 1
    return row.hands if (row := WEAPONS.at(ctx).get(item.ware or "")) else 0


@arms.hook
def react_equipped(ctx: Context, item: Item) -> None:
    """Taking something up puts away whatever there is no longer a hand for."""
    character, free = ctx.get(Character, item.character), _HANDS - hands_for(ctx, item)
    if free == _HANDS:
        return
    if combatant := combatant_of(ctx, character):
        combatant.count(f"{DRAWN}:{item.id}" if item.equipped else PUT_AWAY)
    for other in reversed(equipped(ctx, character)) if item.equipped else ():
        if other is not item and (hands := hands_for(ctx, other)):
            if hands > free:
                set_equipped(ctx, other, False)
            else:
                free -= hands
