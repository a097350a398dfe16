"""The tables as wares for the inventory, and what fits in two hands."""

from collections.abc import Iterable, Iterator, Mapping

from dropleaf import Character, Context
from dropleaf_plugins.inventory import Item, Ware, equipped
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.gear.tables import SHIELDS, WEAPONS, WeaponRow, armour_pieces

plugin = part("gear", "Weapons, armour and shields.", "inventory")

HANDS = 2


def wares(ctx: Context) -> Mapping[str, Ware]:
    found = [Ware(row.id, row.name, "Weapons", "wield", _describe(row), row.price) for row in WEAPONS.at(ctx).values()]
    for shield in SHIELDS.at(ctx).values():
        found.append(Ware(shield.id, shield.name, "Shields", "wield", f"Parry {shield.parry:+}", shield.price))
    for key, piece in armour_pieces(ctx).items():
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


def hands_for(ctx: Context, item: Item) -> int:
    weapon = WEAPONS.at(ctx).get(item.ware or "")
    return weapon.hands if weapon else int(item.use == "wield")


def free_hands(ctx: Context, character: Character) -> int:
    return HANDS - sum(hands_for(ctx, item) for item in equipped(ctx, character))


@plugin.hook
def collect_wares(ctx: Context) -> Iterable[Ware]:
    return wares(ctx).values()


@plugin.hook
def collect_equip_objections(ctx: Context, item: Item) -> Iterator[str]:
    needed = hands_for(ctx, item)
    if needed and not item.equipped and needed > free_hands(ctx, ctx.get(Character, item.character)):
        yield f"{item} needs {'both hands' if needed > 1 else 'a free hand'}. Put something away first."
