"""What a character can attack with, and the book's row for each."""

from collections.abc import Iterator

from dropleaf import Character, Context
from dropleaf_plugins.combat import Weapon
from dropleaf_plugins.inventory import Item
from dropleaf_rules.mystic.character import rank_in
from dropleaf_rules.mystic.combat.formulas.hitting import FARTHEST_MISSILE
from dropleaf_rules.mystic.combat.gear import BARE, shield_of, wielded
from dropleaf_rules.mystic.combat.plugin import plugin
from dropleaf_rules.mystic.combat.weapons import WEAPONS, WeaponRow

_REACH = {"melee": 0, "missile": FARTHEST_MISSILE, "firearm": 1_000_000}


def skill_for(ctx: Context, character: Character, row: WeaponRow) -> str:
    if row.family != "unarmed":
        return row.family
    return max(("hand_to_hand", "martial_arts"), key=lambda skill: rank_in(ctx, character, skill))


def _weapon(ctx: Context, character: Character, row: WeaponRow, item: Item | None = None) -> Weapon:
    return Weapon(
        id=item.id if item else row.id,
        name=item.name if item else row.name,
        ability=skill_for(ctx, character, row),
        kind=row.id,
        item=item.id if item else None,
        tags=[row.id, row.kind, *row.tags, *(["unarmed"] if row.family == "unarmed" else [])],
        reach_feet=_REACH[row.kind],
        hint=row.summary,
    )


@plugin.hook
def collect_weapons(ctx: Context, character: Character) -> Iterator[Weapon]:
    weapons = WEAPONS.at(ctx)
    yield from (_weapon(ctx, character, row, item) for item, row in wielded(ctx, character))
    yield from (_weapon(ctx, character, weapons[key]) for key in BARE)
    if (shield := shield_of(ctx, character)) and (bash := weapons.get(shield[1].bash)):
        yield _weapon(ctx, character, bash, shield[0])


def row_of(ctx: Context, weapon: Weapon) -> WeaponRow:
    """A weapon from elsewhere, such as a bite or a spell's touch, gets a row made from its tags."""
    if row := WEAPONS.at(ctx).get(weapon.kind):
        return row
    row = WeaponRow(id="", name="Attack", family="unarmed" if "unarmed" in weapon.tags else "exotic_weapons")
    row.tags, row.range = weapon.tags, "distant"
    row.kind = "firearm" if "firearm" in weapon.tags else "missile" if "missile" in weapon.tags else "melee"
    return row
