"""The tables as wares for the inventory, and what fits in two hands."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from dropleaf import Character, Context
from dropleaf_plugins.inventory import Item, Ware, equipped
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.gear.tables import SHIELDS, WEAPONS, WeaponRow, armour_pieces

plugin = part("gear", "Weapons, armour and shields.", "inventory")

HANDS = 2


@cache
def wares() -> Mapping[str, Ware]:
    found = [Ware(row.id, row.name, "Weapons", "wield", _describe(row), row.price) for row in WEAPONS.rows.values()]
    for shield in SHIELDS.rows.values():
        found.append(Ware(shield.id, shield.name, "Shields", "wield", f"Parry {shield.parry:+}", shield.price))
    for key, piece in armour_pieces().items():
        price = piece.armour.price * len(piece.covers)
        found.append(Ware(key, piece.name, "Armour", "wear", f"Stops {piece.armour.stops}", price))
    return {ware.id: ware for ware in found}


def _describe(weapon: WeaponRow) -> str:
    facts = {
        f"Damage {weapon.damage:+}": True,
        f"size {weapon.size}": weapon.size,
        f"first initiative {weapon.reach:+}": weapon.reach,
        f"range {weapon.range_feet} ft": weapon.range_feet,
        "two hands": weapon.hands > 1,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def hands_for(item: Item) -> int:
    weapon = WEAPONS.rows.get(item.ware or "")
    return weapon.hands if weapon else int(item.use == "wield")


def free_hands(ctx: Context, character: Character) -> int:
    return HANDS - sum(map(hands_for, equipped(ctx, character)))


@plugin.hook
def collect_wares() -> Iterable[Ware]:
    return wares().values()


@plugin.hook
def collect_equip_objections(ctx: Context, item: Item) -> Iterator[str]:
    needed = hands_for(item)
    if needed and not item.equipped and needed > free_hands(ctx, ctx.get(Character, item.character)):
        yield f"{item} needs {'both hands' if needed > 1 else 'a free hand'}. Put something away first."
