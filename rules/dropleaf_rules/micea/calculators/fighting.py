"""Speed, an exchange of blows, damage and armour."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model
from dropleaf_rules.micea.book import book
from dropleaf_rules.micea.calculators.building import invalid
from dropleaf_rules.micea.character.formulas import skill_grade
from dropleaf_rules.micea.combat import formulas
from dropleaf_rules.micea.combat.formulas import Broken, Facing, Layer, State
from dropleaf_rules.micea.gear import UNARMED, slot_name, speed_quarters
from dropleaf_rules.micea.numbers import D6, D20, QUARTERS, AtLeastOne, AtLeastZero, up
from dropleaf_rules.micea.tables import ARMOUR, LOCATIONS, WEAPONS, Armour, figures

Outcome = Literal["miss", "parried", "dodged", "shielded", "hit"]
_DEFENDED: dict[str, Outcome] = {"parry": "parried", "dodge": "dodged", "shield": "shielded"}


def _suit(ids: Iterable[str]) -> dict[str, Armour]:
    """By slot, in the order given."""
    suit: dict[str, Armour] = {}
    for piece in (ARMOUR[key] for key in ids):
        if piece.slot in suit:
            raise invalid(f"Two pieces are listed for one place: {slot_name(piece.slot)}.")
        suit[piece.slot] = piece
    return suit


class SpeedTerms(Model):
    base_speed: AtLeastZero
    weapon: str = UNARMED
    armour: list[str] = []


class Pace(Model):
    quarters: int
    modifier: int
    speed: int
    move_m: int


@book.calculator("micea.speed")
def speed(args: SpeedTerms) -> Pace:
    """Speed with a weapon and armour."""
    quarters = speed_quarters(WEAPONS[args.weapon].speed, _suit(args.armour).values())
    modifier = up(quarters, QUARTERS)
    pace = max(1, args.base_speed + modifier)
    return Pace(quarters=quarters, modifier=modifier, speed=pace, move_m=pace * figures().metres_per_speed)


class ExchangeTerms(Model):
    attack_level: int
    attack_roll: D20
    weapon: str
    defence: Literal["none", "parry", "shield", "dodge"] = "none"
    defence_level: int = 0
    defence_roll: Annotated[int, Field(ge=0, le=20)] = 0
    defence_weapon: str = UNARMED
    breakage: bool = True


class Exchange(Model):
    outcome: Outcome
    broken: Broken = "none"


@book.calculator("micea.exchange")
def exchange(args: ExchangeTerms) -> Exchange:
    """An attack against a defence, and whether a bronze blade breaks."""
    weapon, guard = WEAPONS[args.weapon], WEAPONS[args.defence_weapon]
    if args.defence != "none" and not args.defence_roll:
        raise invalid("A defence needs a defence_roll from 1 to 20.")
    if args.defence == "parry" and (weapon.range_m or guard.range_m):
        raise invalid("A weapon with a range can neither parry nor be parried.")
    if skill_grade(args.attack_level, args.attack_roll) != "success":
        return Exchange(outcome="miss")
    if args.defence == "none" or skill_grade(args.defence_level, args.defence_roll) != "success":
        return Exchange(outcome="hit")
    result = Exchange(outcome=_DEFENDED[args.defence])
    if args.defence == "parry" and args.breakage:
        result.broken = formulas.broken_in_parry(weapon, args.attack_roll, guard, args.defence_roll)
    return result


class DamageTerms(Model):
    damage_dice: AtLeastZero
    weapon: str
    dice: list[D6] = []


class Harm(Model):
    dice_count: int
    bonus: int
    damage: int


@book.calculator("micea.damage")
def damage(args: DamageTerms) -> Harm:
    """How many dice a weapon rolls, and what they come to."""
    weapon = WEAPONS[args.weapon]
    count = formulas.dice_count(args.damage_dice, weapon)
    if args.dice and len(args.dice) != count:
        raise invalid(f"That weapon rolls {count} dice, not {len(args.dice)}.")
    bonus = weapon.per_die * count
    return Harm(dice_count=count, bonus=bonus, damage=sum(args.dice) + bonus if args.dice else 0)


class Worn(Model):
    id: str
    left: AtLeastZero


class HitTerms(Model):
    damage: AtLeastZero
    location_roll: D20
    hp: int
    max_hp: AtLeastZero
    constitution: AtLeastOne
    armour: list[Worn] = []
    facing: Facing = "front"
    shielded: bool = False
    toughness: AtLeastZero = 0
    wear: bool = True


class Hit(Model):
    location: str
    absorbed: int
    taken: int
    hp: int
    armour_left: list[int]
    knockout_check: bool
    state: State


@book.calculator("micea.hit")
def hit(args: HitTerms) -> Hit:
    """A blow through shield, armour and Toughness."""
    suit = _suit(each.id for each in args.armour)
    left = {slot: each.left for slot, each in zip(suit, args.armour, strict=True)}
    for slot, piece in suit.items():
        if left[slot] > piece.max_damage:
            raise invalid(f"{piece.name} can have {piece.max_damage} left at most.")
    location = formulas.place_of(args.location_roll, LOCATIONS.rows.values()).id
    slots = [slot for slot in formulas.slots_struck(location, args.facing, shielded=args.shielded) if slot in suit]
    stopped = formulas.stopped_by(args.damage, [Layer(suit[slot], left[slot] if args.wear else None) for slot in slots])
    if args.wear:
        left |= {slot: left[slot] - amount for slot, amount in zip(slots, stopped, strict=True)}
    taken = max(0, args.damage - sum(stopped) - args.toughness)
    hp = args.hp - taken
    return Hit(
        location=location,
        absorbed=args.damage - taken,
        taken=taken,
        hp=hp,
        armour_left=list(left.values()),
        knockout_check=formulas.risks_knockout(taken, up(args.max_hp, figures().knockout_divisor), hp),
        state=formulas.state_at(hp, args.constitution),
    )
