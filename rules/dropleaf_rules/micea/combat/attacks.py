"""Attacks and defences that need no item, and the sums that all of them share."""

from collections.abc import Iterator

from dropleaf import Character, Context, FormField, Modifier, Query, Toggle
from dropleaf_plugins.combat import (
    Attack,
    Blow,
    Damage,
    Defence,
    Location,
    Struck,
    Weapon,
    break_rest,
    counted,
    find_condition,
)
from dropleaf_plugins.inventory import Item
from dropleaf_rules.micea.character.checks import DODGE
from dropleaf_rules.micea.character.creature import creature_of, derived, speed
from dropleaf_rules.micea.character.skills import known_skill, training
from dropleaf_rules.micea.combat.formulas import Facing, dice_count, place_of
from dropleaf_rules.micea.combat.rounds import HELD, fighting
from dropleaf_rules.micea.gear import UNARMED, in_hand
from dropleaf_rules.micea.numbers import feet, line
from dropleaf_rules.micea.tables import LOCATIONS, WEAPONS, WeaponRow, figures

PARRY = "parry"
_BEHIND = "from_behind"


def best_skill(ctx: Context, character: Character, row: WeaponRow) -> str:
    creature = creature_of(ctx, character)
    return max(row.skills, key=lambda key: training(ctx, creature, known_skill(ctx, key)).line().amount)


def weapons_held(ctx: Context, character: Character) -> list[tuple[Item, WeaponRow]]:
    return in_hand(ctx, character) if ctx.is_on("inventory") else []


def row_of(ctx: Context, blow: Blow) -> WeaponRow | None:
    return WEAPONS.at(ctx).get(blow.weapon.kind) if isinstance(blow, Attack) else None


def facing_of(blow: Blow) -> Facing:
    return "rear" if isinstance(blow, Attack) and blow.options.get(_BEHIND) else "front"


def may_defend(ctx: Context, character: Character) -> bool:
    return counted(ctx, character, "defences") < speed(ctx, character)


def _choices(ctx: Context, character: Character) -> list[tuple[Item | None, WeaponRow]]:
    return [*weapons_held(ctx, character), (None, WEAPONS.at(ctx)[UNARMED])]


@fighting.hook
def collect_weapons(ctx: Context, character: Character) -> Iterator[Weapon]:
    for item, row in _choices(ctx, character):
        yield Weapon(
            id=item.id if item else row.id,
            name=item.name if item else row.name,
            ability=best_skill(ctx, character, row),
            kind=row.id,
            item=item.id if item else None,
            tags=["ranged" if row.range_m else "melee"],
            reach_feet=feet(2 * row.range_m),
        )


@fighting.hook
def collect_attack_options() -> Iterator[FormField]:
    yield Toggle(name=_BEHIND, label="From behind", hint="If the GM agrees. A backplate counts, not a breastplate.")


@fighting.hook
def collect_defences(ctx: Context, attack: Attack) -> Iterator[Defence]:
    target = attack.target
    if not may_defend(ctx, target):
        return
    if "ranged" not in attack.weapon.tags:
        blades = [(item, row) for item, row in _choices(ctx, target) if not row.range_m]
        for index, (item, row) in enumerate(blades[:-1] or blades):  # Bare hands, the last, only with nothing better.
            label = f"Parry with {item.name}" if item else "Parry bare-handed"
            key = f"{PARRY}:{item.id}" if item and index else PARRY
            tags = [PARRY, f"item:{item.id}"] if item else [PARRY]
            yield Defence(id=key, label=label, ability=best_skill(ctx, target, row), tags=tags)
    if not find_condition(ctx, target, HELD):
        yield Defence(id=DODGE, label="Dodge", ability=DODGE)


def parried_with(ctx: Context, attack: Attack) -> Item | None:
    """The item that has stopped this attack, if one has."""
    if not (attack.defence and attack.defence_roll and attack.defence_roll.passed):
        return None
    keys = (tag.removeprefix("item:") for tag in attack.defence.tags if tag.startswith("item:"))
    return ctx.find(Item, next(keys, None))


@fighting.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if query.target == "attack" and isinstance(attack := query.about, Attack):
        row = row_of(ctx, attack)
        if row and row.range_m and attack.feet is not None and attack.feet > feet(row.range_m):
            yield line(f"Beyond {row.range_m} m", figures(ctx).long_range_modifier)


@fighting.hook
def decide_location(ctx: Context, blow: Blow) -> Struck | None:
    if blow.ignores_armour:  # A location only selects armour.
        return None
    roll = ctx.roll("1d20", by=blow.attacker)
    place = place_of(int(roll.total), LOCATIONS.at(ctx).values())
    return Struck(Location(id=place.id, label=place.name), roll)


@fighting.hook
def decide_damage(ctx: Context, blow: Blow) -> Damage | None:
    if blow.attacker is None or (row := row_of(ctx, blow)) is None:
        return None
    count = dice_count(derived(ctx, blow.attacker).damage_dice, row)
    bonus = [line(f"{row.per_die:+} a die", row.per_die * count, "Weapon Prices and Notes")] if row.per_die else []
    return Damage(f"{count}d6" if count else None, bonus)


@fighting.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "declare" and facing_of(blow) == "rear":
        ctx.card.say("From behind", tone="muted")
    elif blow.step == "aftermath":
        break_rest(ctx, blow.target)
