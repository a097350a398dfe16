"""The calculators for what a blow does: criticals, damage, armour, wounds, healing and blasts."""

from typing import Literal

from dropleaf import Model, Refusal, total
from dropleaf_rules.mystic.character import check_passes
from dropleaf_rules.mystic.combat.calculators import D10, D100, Positive, Whole, needed
from dropleaf_rules.mystic.combat.formulas import exploding, harming, hitting, mending
from dropleaf_rules.mystic.combat.plugin import plugin
from dropleaf_rules.mystic.combat.weapons import ARMOUR, CHARGES, WEAPONS, Place


def _exactly(count: int, dice: list[int]) -> list[int]:
    if len(dice) != count:
        raise Refusal(f"dice must hold {count} result{'s' * (count != 1)}.", code="invalid")
    return dice


def _check_htk(htk: int, max_htk: int) -> None:
    if htk > max_htk:
        raise Refusal("htk must be at most max_htk.", code="invalid")


class CriticalArgs(Model):
    roll: D100
    hardiness: Whole
    save_roll: D100 | None = None
    part_roll: D100 | None = None
    dice: list[D10] | None = None
    modifier: int = 0


class CriticalResult(Model):
    multiplier: int
    stunned_rounds: int
    unconscious_rounds: int
    loses: str
    killed: bool


@plugin.calculator("mystic.critical")
def critical(args: CriticalArgs) -> CriticalResult:
    """What a roll on the critical table does."""
    row = harming.critical(args.roll)
    must_save = row.kills or row.knockout_dice > 0
    failed = must_save and not check_passes(args.hardiness + args.modifier, needed(args.save_roll, "save_roll"))
    dice = _exactly(row.knockout_dice, needed(args.dice, "dice")) if failed and row.knockout_dice else []
    return CriticalResult(
        multiplier=row.multiplier,
        stunned_rounds=row.stunned_rounds,
        unconscious_rounds=sum(dice),
        loses=harming.part_lost(needed(args.part_roll, "part_roll")) if row.maims else "none",
        killed=failed and row.kills,
    )


class DamageArgs(Model):
    weapon: str
    dice: list[D10]
    hardiness: Whole = 0
    mounted: bool = False
    bonus: int = 0
    multiplier: Positive = 1


class DamageResult(Model):
    damage: int


@plugin.calculator("mystic.weapon_damage")
def weapon_damage(args: DamageArgs) -> DamageResult:
    """A weapon's damage, before armour."""
    weapon = WEAPONS[args.weapon]
    if weapon.fires:
        raise Refusal(f"{weapon.name} fires a charge: use mystic.blast.", code="invalid")
    dice = _exactly(harming.damage_dice(weapon, mounted=args.mounted), args.dice)
    damage = sum(dice) + total(harming.damage_lines(weapon, args.hardiness)) + args.bonus
    return DamageResult(damage=max(0, damage) * args.multiplier)


class WornPiece(Model):
    id: str
    capacity: Whole


class ArmourArgs(Model):
    damage: Whole
    armour: list[WornPiece]
    location: Literal["none"] | Place = "none"
    kind: Literal["normal", "heat", "light"] = "normal"
    source: Literal["other", "unarmed", "weapon", "magic_weapon"] = "other"
    natural: Whole = 0
    wear: bool = True
    rebound: bool = True
    break_roll: D100 | None = None


class ArmourResult(Model):
    absorbed: int
    taken: int
    capacities: list[int]
    attacker_damage: int
    weapon_breaks: bool


@plugin.calculator("mystic.armour_hit")
def armour_hit(args: ArmourArgs) -> ArmourResult:
    """What armour stops, how it wears, and whether the blow rebounds."""
    pieces = [harming.Piece(ARMOUR[worn.id], worn.capacity, args.wear) for worn in args.armour]
    for piece in pieces:
        if piece.capacity > piece.row.capacity:
            raise Refusal(f"{piece.row.name} has a capacity of {piece.row.capacity} at most.", code="invalid")
    plate = harming.best_plate(pieces, args.location, heat=args.kind == "heat", light=args.kind == "light")
    rating = plate.rating if plate else 0
    absorbed, capacities = min(rating, args.damage), [piece.capacity for piece in pieces]
    if plate and plate.wears:
        capacities[plate.index] -= absorbed
    rebounds = args.rebound and harming.rebounds(args.damage, rating)
    at_risk = rebounds and args.source in ("weapon", "magic_weapon")
    magic = args.source == "magic_weapon"
    return ArmourResult(
        absorbed=absorbed,
        taken=max(0, args.damage - absorbed - args.natural),
        capacities=capacities,
        attacker_damage=args.damage if rebounds and args.source == "unarmed" else 0,
        weapon_breaks=at_risk and harming.weapon_breaks(needed(args.break_roll, "break_roll"), magic=magic),
    )


class WoundArgs(Model):
    htk: int
    max_htk: Positive
    damage: Whole
    location: Literal["none"] | Place = "none"
    rounds_negative: Whole = 0


class WoundResult(Model):
    htk: int
    state: str
    effects: list[str]


@plugin.calculator("mystic.wound")
def wound(args: WoundArgs) -> WoundResult:
    """What damage that is past armour does to a character."""
    _check_htk(args.htk, args.max_htk)
    htk = args.htk - args.damage
    effects = harming.wound_effects(args.damage, args.max_htk, args.location)
    return WoundResult(htk=htk, state=harming.state_at(htk, args.rounds_negative), effects=effects)


class HealArgs(Model):
    htk: int
    max_htk: Positive
    treatment: mending.Remedy = "none"
    minutes_since: Whole = 0
    already_treated: bool = False
    regen: Whole = 0
    burned: bool = False
    hours: Whole = 0
    care: bool = False
    traits: list[Literal["fast_metabolism", "hyper_metabolism", "slow_healer", "ageless", "lycanthrope"]] = []


class HealResult(Model):
    htk: int
    healed: int


@plugin.calculator("mystic.heal")
def heal(args: HealArgs) -> HealResult:
    """HTK regained by treatment, regeneration and time."""
    _check_htk(args.htk, args.max_htk)
    if harming.state_at(args.htk) == "dead":
        raise Refusal("The dead cannot be healed.", code="invalid")
    htk = args.htk + mending.remedy_points(args.treatment, args.minutes_since, already_treated=args.already_treated)
    if mending.may_regenerate(below_zero=htk < 0, burned=args.burned):
        htk += args.regen
    if htk >= 0:
        points, hours = mending.healing_rate(args.traits, care=args.care)
        htk += args.hours // hours * points // mending.slowness(args.traits)
    htk = min(htk, args.max_htk)
    return HealResult(htk=htk, healed=htk - args.htk)


class ThrowArgs(Model):
    intuition: Whole
    prowess: Whole
    hardiness: Whole
    distance_ft: Whole
    roll: D100
    throwing_rank: Whole = 0
    klutz_roll: D100 | None = None
    modifier: int = 0


class ThrowResult(Model):
    chance: int
    max_range_ft: int
    outcome: str


@plugin.calculator("mystic.grenade_throw")
def grenade_throw(args: ThrowArgs) -> ThrowResult:
    """The chance and the range of a grenade, and what a roll makes of it."""
    chance = args.prowess + exploding.throwing_knack(args.intuition, args.throwing_rank) + args.modifier
    farthest = exploding.throwing_range(args.hardiness, args.throwing_rank)
    if args.distance_ft > farthest:
        raise Refusal(f"The longest throw is {farthest} ft.", code="invalid")
    outcome = "hit" if check_passes(chance, args.roll) else "miss"
    if hitting.is_fumble(args.roll):
        outcome = exploding.klutz(needed(args.klutz_roll, "klutz_roll"))
    return ThrowResult(chance=chance, max_range_ft=farthest, outcome=outcome)


class BlastArgs(Model):
    charge: str
    dice: list[D10]
    distance_ft: Whole
    quantity: Positive = 1


class BlastResult(Model):
    radius_ft: int
    damage: int
    heat_damage: int
    effects: list[str]


@plugin.calculator("mystic.blast")
def blast(args: BlastArgs) -> BlastResult:
    """What a grenade or an explosive does at some distance."""
    charge = CHARGES[args.charge]
    if args.quantity > 1 and not charge.by_the_unit:
        raise Refusal(f"{charge.name} goes off one at a time.", code="invalid")
    damage, heat = exploding.blast_damage(charge, _exactly(charge.dice * args.quantity, args.dice))
    radius = charge.radius * args.quantity
    if args.distance_ft > radius:
        return BlastResult(radius_ft=radius, damage=0, heat_damage=0, effects=[])
    return BlastResult(radius_ft=radius, damage=damage, heat_damage=heat, effects=list(charge.effects))
