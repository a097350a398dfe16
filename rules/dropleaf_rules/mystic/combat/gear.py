"""Weapons and armour as things that characters carry."""

from collections.abc import Iterator

from dropleaf import Character, Context
from dropleaf_plugins.inventory import Item, Ware, equipped, give
from dropleaf_rules.mystic.combat.plugin import arms
from dropleaf_rules.mystic.combat.weapons import ARMOUR, WEAPONS, ArmourRow, WeaponRow


@arms.hook
def collect_wares(ctx: Context) -> Iterator[Ware]:
    for row in WEAPONS.rows.values():
        if row.price:
            yield Ware(row.id, row.name, "Weapons", "wield", row.damage, row.price * 100)
    for piece in ARMOUR.rows.values():
        yield Ware(piece.id, piece.name, "Armour", "wear", f"Absorbs {piece.absorbs}", piece.price * 100)


def outfit(ctx: Context, character: Character, *wares: str, ready: bool = True) -> None:
    """Gives these wares, in hand or worn if `ready`. It works whichever subsystems are on."""
    known = {ware.id: ware for ware in collect_wares(ctx)}
    for key in wares:
        give(ctx, character, known[key], equipped=ready and known[key].use != "carry")


def in_use(ctx: Context, character: Character) -> list[Item]:
    return equipped(ctx, character) if ctx.is_on("inventory") else []


def wielded(ctx: Context, character: Character) -> list[tuple[Item, WeaponRow]]:
    return [(item, WEAPONS.rows[item.ware]) for item in in_use(ctx, character) if item.ware in WEAPONS.rows]


def worn(ctx: Context, character: Character) -> list[tuple[Item, ArmourRow]]:
    return [(item, ARMOUR.rows[item.ware]) for item in in_use(ctx, character) if item.ware in ARMOUR.rows]


def armour_penalty(ctx: Context, character: Character) -> int:
    return sum(piece.penalty for _, piece in worn(ctx, character))
