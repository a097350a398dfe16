"""What a fighter holds and wears, and the attacks that makes possible."""

from collections.abc import Iterator
from dataclasses import dataclass

from dropleaf import Character, Context
from dropleaf_plugins.combat import Weapon
from dropleaf_plugins.inventory import Item, carried, equipped
from dropleaf_rules.percentile.combat.formulas import AttackKind, longest_shot
from dropleaf_rules.percentile.combat.state import attack_tags
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.gear.tables import SHIELDS, WEAPONS, ArmourRow, WeaponRow, armour_pieces


@dataclass(frozen=True, slots=True)
class Hands:
    """Of two hand weapons, the larger is the main one."""

    main: Item | None
    off: Item | None
    shield: Item | None


def weapon_row(ctx: Context, item: Item) -> WeaponRow:
    return WEAPONS.at(ctx)[item.ware or ""]


def hands_of(ctx: Context, character: Character) -> Hands:
    held = equipped(ctx, character)
    blades = [item for item in held if item.ware in WEAPONS.at(ctx) and weapon_row(ctx, item).size]
    main, off, *_ = (*sorted(blades, key=lambda item: -weapon_row(ctx, item).size), None, None)
    return Hands(main, off, next((item for item in held if item.ware in SHIELDS.at(ctx)), None))


def armour_worn(ctx: Context, character: Character) -> dict[str, ArmourRow]:
    """By location. Layers do not add up: the best counts."""
    pieces = armour_pieces(ctx)
    worn = [piece for item in equipped(ctx, character) if (piece := pieces.get(item.ware or ""))]
    worn.sort(key=lambda piece: piece.armour.stops)
    return {location: piece.armour for piece in worn for location in piece.covers}


def armed_attacks(ctx: Context, character: Character) -> Iterator[Weapon]:
    """Those with what is in hand come first."""
    hands = hands_of(ctx, character)
    items = [item for item in carried(ctx, character) if item.ware in WEAPONS.at(ctx)]
    for item in sorted(items, key=lambda item: (not item.equipped, item is hands.off)):
        row = weapon_row(ctx, item)
        if item is hands.off:
            yield _attack(ctx, item, "offhand", ", off hand")
        elif row.size:
            yield _attack(ctx, item, "melee")
        if row.range_feet:
            yield _attack(
                ctx, item, "ranged", ", thrown" if row.size else "", reach_feet=longest_shot(ctx, row.range_feet)
            )
    if hands.shield:
        yield _attack(ctx, hands.shield, "offhand", ", bash")


def _attack(ctx: Context, item: Item, kind: AttackKind, manner: str = "", reach_feet: int = 0) -> Weapon:
    return Weapon(
        id=f"{item.id}:{kind}",
        name=item.name + manner,
        ability="accuracy" if kind == "ranged" else "melee",
        kind=item.ware or "",
        item=item.id,
        dice=figures(ctx).weapon_die,
        tags=attack_tags(kind),
        reach_feet=reach_feet,
        hint=None if item.equipped else "Not in hand: needs a quick draw.",
    )
