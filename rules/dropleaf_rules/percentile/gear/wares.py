"""The tables as wares for the inventory, and what fits in two hands."""

from collections.abc import Iterable, Iterator, Mapping

from dropleaf import EVERYONE, Character, Context, Sense, Tag
from dropleaf_plugins.inventory import Grip, Item, Ware, equipped, hand_objections
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.gear.tables import LIGHTS, SHIELDS, WEAPONS, WeaponRow, armour_pieces

plugin = part("gear", "Weapons, armour, shields and lights.", "inventory")


def wares(ctx: Context) -> Mapping[str, Ware]:
    found = [Ware(row.id, row.name, "Weapons", "wield", _describe(row), row.price) for row in WEAPONS.at(ctx).values()]
    for shield in SHIELDS.at(ctx).values():
        found.append(Ware(shield.id, shield.name, "Shields", "wield", f"Parry {shield.parry:+}", shield.price))
    for key, piece in armour_pieces(ctx).items():
        price = piece.armour.price * len(piece.covers)
        wait = f", takes {piece.armour.days_to_make} days to make" if piece.armour.days_to_make else ""
        found.append(Ware(key, piece.name, "Armour", "wear", f"Stops {piece.armour.stops}{wait}", price))
    for light in LIGHTS.at(ctx).values():
        found.append(
            Ware(light.id, light.name, "Lights", "wield", f"Lights {light.feet} ft while in hand", light.price)
        )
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


def burns(ctx: Context, item: Item) -> bool:
    ware = item.ware or ""
    if shield := SHIELDS.at(ctx).get(ware):
        return shield.material == "wood"
    piece = armour_pieces(ctx).get(ware)
    row = piece.armour if piece else WEAPONS.at(ctx).get(ware)
    return row is not None and row.burns


@plugin.hook
def collect_wares(ctx: Context) -> Iterable[Ware]:
    return wares(ctx).values()


@plugin.hook
def decide_grip(ctx: Context, item: Item) -> Grip | None:
    if weapon := WEAPONS.at(ctx).get(item.ware or ""):
        return Grip(weapon.hands)
    return Grip(kept=True) if item.ware in SHIELDS.at(ctx) else None


@plugin.hook
def collect_equip_objections(ctx: Context, item: Item) -> Iterator[str]:
    return hand_objections(ctx, item)


@plugin.hook
def decide_percentile_light(ctx: Context, character: Character) -> int | None:
    lights = LIGHTS.at(ctx)
    return max((row.feet for item in equipped(ctx, character) if (row := lights.get(item.ware or ""))), default=None)


@plugin.hook
def collect_senses(ctx: Context, character: Character) -> Iterator[Sense]:
    yield Sense(light_feet=decide_percentile_light(ctx, character) or 0)


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    if feet := decide_percentile_light(ctx, character):
        yield Tag(text=f"Light {feet} ft", seen_by=EVERYONE)
