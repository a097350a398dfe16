"""Stand-in weapons and armour: in the shop, in hand and in a fight."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from pydantic import Field

from dropleaf import Arrival, Character, Context, Dice, Model, Modifier, Name, Prose, Query, RuleTable
from dropleaf_plugins.combat import Attack, Weapon
from dropleaf_plugins.inventory import Ware, equipped
from dropleaf_plugins.wealth import post
from dropleaf_rules.norns.book import part
from dropleaf_rules.norns.character.tables import people_of, stand_in
from dropleaf_rules.norns.fight.formulas import worn_against
from dropleaf_rules.norns.numbers import feet_in

gear = part("gear", "Stand-in weapons and armour.", "inventory")
arms = part("arms", "Weapons and armour count in a fight.", gear.id, "norns.combat")
purse = part("wealth", "Starting coins.", "wealth")

Price = Annotated[int, Field(ge=0, le=10**9)] | None


class WeaponRow(Model):
    id: str
    name: Name
    dice: Dice
    price: Price = None
    range_metres: Annotated[int, Field(ge=0, le=10_000, description="0 for hand to hand.")] = 0
    iron: bool = True
    detail: Annotated[Prose, Field(max_length=200)] = ""


class ArmourRow(Model):
    id: str
    name: Name
    stops: Annotated[int, Field(ge=0, le=1000)]
    price: Price = None


WEAPONS = gear.table(RuleTable("stand-in weapon", WeaponRow, Path(__file__).with_name("weapons.toml")))
ARMOUR = gear.table(RuleTable("stand-in armour", ArmourRow, Path(__file__).with_name("armour.toml")))


def wares(ctx: Context) -> dict[str, Ware]:
    found = [
        Ware(row.id, row.name, "Weapons", "wield", f"Damage {row.dice}. {row.detail}".strip(), row.price)
        for row in WEAPONS.at(ctx).values()
    ]
    found += [Ware(r.id, r.name, "Armour", "wear", f"Stops {r.stops}", r.price) for r in ARMOUR.at(ctx).values()]
    return {ware.id: ware for ware in found}


@gear.hook
def collect_wares(ctx: Context) -> Iterable[Ware]:
    return wares(ctx).values()


@arms.hook
def collect_norns_arms(ctx: Context, character: Character) -> Iterator[Weapon]:
    for item in equipped(ctx, character):
        if row := WEAPONS.at(ctx).get(item.ware or ""):
            skill = "missile" if row.range_metres else "melee"
            weapon = Weapon(id=item.id, name=item.name, ability=skill, kind=row.id, item=item.id, dice=row.dice)
            weapon.tags = [skill, "iron"] if row.iron else [skill]
            weapon.reach_feet, weapon.hint = feet_in(100 * row.range_metres), row.dice
            yield weapon


def worn_armour(ctx: Context, character: Character) -> int:
    """Only the best piece counts."""
    rows = ARMOUR.at(ctx)
    return max((row.stops for item in equipped(ctx, character) if (row := rows.get(item.ware or ""))), default=0)


@arms.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if query.target == "soak":
        roll = query.about.roll if isinstance(query.about, Attack) else None
        amount = worn_against(roll.grade if roll else "success", worn_armour(ctx, query.character))
        yield Modifier(id="norns_worn", label="Worn armour", amount=amount)


@purse.hook
def react_norns_built(ctx: Context, character: Character) -> None:
    post(ctx, character, stand_in(ctx, "coins"), "Starting coins")


@purse.hook
def react_character_created(ctx: Context, arrival: Arrival) -> None:
    if arrival.source == "new" and arrival.character.ready and people_of(ctx, arrival.character).playable:
        react_norns_built(ctx, arrival.character)
