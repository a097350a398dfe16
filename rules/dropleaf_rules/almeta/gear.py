"""The price list as wares, and the coins that pay for them."""

from collections.abc import Iterable, Iterator, Mapping

from dropleaf import Character, Context
from dropleaf_plugins.inventory import Item, Ware, equipped
from dropleaf_plugins.wealth import Currency
from dropleaf_rules.almeta.book import part
from dropleaf_rules.almeta.numbers import COPPERS
from dropleaf_rules.almeta.tables import GOODS, SKILLS, WEAPONS
from dropleaf_rules.almeta.tables.rows import WeaponRow

plugin = part("gear", "Weapons, armor and a few goods.", "inventory")
money = part("money", "Silver coins, counted to the copper.", "wealth")

UNARMED = "unarmed_combat"


def skill_for(ctx: Context, row: WeaponRow) -> str:
    return row.skill if row.skill in SKILLS.at(ctx) else UNARMED


def wares(ctx: Context) -> Mapping[str, Ware]:
    found = []
    for row in WEAPONS.at(ctx).values():
        if row.skill != UNARMED or row.price is not None:
            reach = f", range {row.range_metres} m" if row.range_metres else ""
            detail = f"{SKILLS.at(ctx)[skill_for(ctx, row)].name}, D{row.die}{reach}"
            found.append(
                Ware(row.id, row.name, "Missile weapons" if reach else "Hand weapons", "wield", detail, row.price)
            )
    for good in GOODS.at(ctx).values():
        if good.armor:
            found.append(Ware(good.id, good.name, "Armor", "wear", good.detail or f"Stops {good.armor}", good.price))
        else:
            found.append(Ware(good.id, good.name, "Goods", "carry", good.detail or None, good.price, stacks=True))
    return {ware.id: ware for ware in found}


def armor_worn(ctx: Context, character: Character) -> tuple[Item, int] | None:
    """If the GM has put two suits on it, the better counts."""
    rows, worn = GOODS.at(ctx), equipped(ctx, character) if ctx.is_on("inventory") else []
    suits = [(item, row.armor) for item in worn if (row := rows.get(item.ware or "")) and row.armor]
    return max(suits, key=lambda suit: suit[1], default=None)


@plugin.hook
def collect_wares(ctx: Context) -> Iterable[Ware]:
    return wares(ctx).values()


@plugin.hook
def collect_equip_objections(ctx: Context, item: Item) -> Iterator[str]:
    row = GOODS.at(ctx).get(item.ware or "")
    if row and row.armor and not item.equipped and (worn := armor_worn(ctx, ctx.get(Character, item.character))):
        yield f"Take off {worn[0]} first."


@money.hook
def decide_currency() -> Currency:
    return Currency(suffix=" SC", per_unit=COPPERS["SC"])


plugins = [plugin, money]
