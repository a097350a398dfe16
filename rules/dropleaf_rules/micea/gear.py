"""The price lists as wares, what fits on one body, and what that does to Speed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from dropleaf import Character, Context, Modifier, Query, Sense, Tag
from dropleaf_plugins.inventory import Grip, Item, Ware, equipped, hand_objections
from dropleaf_plugins.wealth import Currency
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.numbers import QUARTERS, feet, line, up
from dropleaf_rules.micea.tables import ARMOUR, GOODS, SKILLS, WEAPONS, Armour, WeaponRow

plugin = part("gear", "Weapons, armour and goods.", "inventory")
money = part("money", "Guilders, counted to the quarter.", "wealth")

UNARMED = "unarmed"
_SPECIALS = {
    "entangles": "holds its target",
    "burns": "burns for d3 rounds",
    "must_be_readied": "must be readied",
    "needs_quiver": "needs a quiver",
}


def speed_quarters(weapon_speed: int, armour: Iterable[Armour]) -> int:
    return QUARTERS * weapon_speed + sum(piece.quarters for piece in armour)


def slot_name(slot: str) -> str:
    return slot.replace("_", ", ")


def wares(ctx: Context) -> Mapping[str, Ware]:
    found = []
    for row in WEAPONS.at(ctx).values():
        if row.id != UNARMED:
            group = "Ranged weapons" if row.range_m else "Hand weapons"
            found.append(Ware(row.id, row.name, group, "wield", _arm(ctx, row), row.price))
    for piece in ARMOUR.at(ctx).values():
        found.append(
            Ware(
                piece.id,
                piece.name,
                "Armour",
                "wield" if piece.slot == "shield" else "wear",
                _piece(piece),
                piece.price,
            )
        )
    for good in GOODS.at(ctx).values():
        ware = Ware(good.id, good.name, good.group, "carry", good.detail, good.price, stacks=True, bundle=good.bundle)
        found.append(replace(ware, use="wield") if good.light_m else ware)
    return {ware.id: ware for ware in found}


def _arm(ctx: Context, row: WeaponRow) -> str:
    facts = {
        f"{row.dice}d6" if row.fixed_dice else f"Damage {row.dice:+}d6": True,
        f"{row.per_die:+} a die": row.per_die,
        f"Speed {row.speed:+}": row.speed,
        f"range {row.range_m} m": row.range_m,
        f"{row.shots} shots": row.shots > 1,
        f"fires {(row.ammunition or '').replace('_', ' ')}": row.ammunition,
        "two hands": row.hands > 1,
        _SPECIALS.get(row.special or "", ""): row.special,
    }
    skills = " or ".join(SKILLS.at(ctx)[key].name for key in row.skills if key in SKILLS.at(ctx))
    return f"{skills} skill. " + ", ".join(fact for fact, holds in facts.items() if holds)


def _piece(piece: Armour) -> str:
    speed = f", Speed {piece.quarters / QUARTERS:+g}" if piece.quarters else ""
    return f"Stops {piece.value} ({slot_name(piece.slot)}){speed}" + ", no peripheral vision" * piece.blinkered


def in_hand(ctx: Context, character: Character) -> list[tuple[Item, WeaponRow]]:
    rows = WEAPONS.at(ctx)
    return [(item, rows[item.ware]) for item in equipped(ctx, character) if item.ware and item.ware in rows]


def worn(ctx: Context, character: Character) -> list[tuple[Item, Armour]]:
    """With any shield in hand. If the GM has put two pieces in one slot, the later counts."""
    rows = ARMOUR.at(ctx)
    pieces = [(item, rows[item.ware]) for item in equipped(ctx, character) if item.ware and item.ware in rows]
    return list({piece.slot: (item, piece) for item, piece in pieces}.values())


@plugin.hook
def collect_wares(ctx: Context) -> Iterable[Ware]:
    return wares(ctx).values()


@plugin.hook
def collect_equip_objections(ctx: Context, item: Item) -> Iterator[str]:
    if item.equipped:
        return
    character = ctx.get(Character, item.character)
    if piece := ARMOUR.at(ctx).get(item.ware or ""):
        for other in (other for other, row in worn(ctx, character) if row.slot == piece.slot):
            yield f"{other} is in the way: only one piece fits there. Take it off first."
    yield from hand_objections(ctx, item)


@plugin.hook
def decide_grip(ctx: Context, item: Item) -> Grip | None:
    if weapon := WEAPONS.at(ctx).get(item.ware or ""):
        return Grip(weapon.hands)
    return Grip(kept=True) if item.use == "wield" else None


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if query.target == "speed":
        weapons = [row.speed for _, row in in_hand(ctx, query.character)]
        slowest = min(weapons, default=WEAPONS.at(ctx)[UNARMED].speed)
        quarters = speed_quarters(slowest, (piece for _, piece in worn(ctx, query.character)))
        yield line(f"Weapon and armour, {quarters / QUARTERS:+g}", up(quarters, QUARTERS), "Armor Prices and Notes")


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    if any(piece.blinkered for _, piece in worn(ctx, character)):
        yield Tag(text="No peripheral vision", tone="warning", hint="A heavy helmet hides what is to the sides.")


@plugin.hook
def collect_senses(ctx: Context, character: Character) -> Iterator[Sense]:
    for item in equipped(ctx, character):
        if good := GOODS.at(ctx).get(item.ware or ""):
            yield Sense(light_feet=feet(good.light_m))


@money.hook
def decide_currency() -> Currency:
    return Currency(suffix=" Gu", per_unit=QUARTERS)


plugins = [plugin, money]
