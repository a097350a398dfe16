"""The calculators for getting a blow home: initiative, attack, defence and bursts."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from dropleaf import Model, Refusal, total
from dropleaf_rules.mystic.character import check_passes
from dropleaf_rules.mystic.combat.formulas import defending, hitting
from dropleaf_rules.mystic.combat.plugin import plugin
from dropleaf_rules.mystic.combat.weapons import WEAPONS, Place

T = TypeVar("T")
Whole = Annotated[int, Field(ge=0)]
Positive = Annotated[int, Field(ge=1)]
D10 = Annotated[int, Field(ge=1, le=10)]
D100 = Annotated[int, Field(ge=1, le=100)]


def needed(value: T | None, name: str) -> T:
    if value is None:
        raise Refusal(f"{name} is required here.", code="invalid")
    return value


def refuse(objections: Iterable[str]) -> None:
    for objection in objections:
        raise Refusal(objection, code="invalid")


class InitiativeArgs(Model):
    prowess: Whole
    roll: D10
    ready: hitting.Readying = "none"
    casting: bool = False
    surprised: bool = False
    modifier: int = 0


class InitiativeResult(Model):
    initiative: int
    acts: bool


@plugin.calculator("mystic.initiative")
def initiative(args: InitiativeArgs) -> InitiativeResult:
    """A fighter's place in the round."""
    prowess = args.prowess // 2 if args.casting else args.prowess
    score = prowess + args.roll + args.modifier - hitting.READYING[args.ready]
    return InitiativeResult(initiative=score, acts=not args.surprised)


class AttackArgs(Model):
    weapon: str
    prowess: Whole
    rank: Whole
    roll: D100
    distance_ft: Whole | None = None
    armour_penalty: Whole = 0
    aim: Literal["none"] | Place = "none"
    backstab: bool = False
    disarm: bool = False
    off_hand: bool = False
    ambidextrous: bool = False
    moving: bool = False
    drawing: bool = False
    obscured: bool = False
    target_immobile: bool = False
    hardiness: Whole | None = None
    height_in: Whole | None = None
    modifier: int = 0


class AttackResult(Model):
    chance: int
    range_penalty: int
    outcome: str
    attacks_per_round: int


@plugin.calculator("mystic.attack")
def attack(args: AttackArgs) -> AttackResult:
    """The chance to hit, and what a roll makes of it."""
    weapon = WEAPONS[args.weapon]
    feet = None if weapon.kind == "melee" else needed(args.distance_ft, "distance_ft")
    refuse(hitting.distance_objections(weapon, feet))
    refuse(hitting.requirement_objections(weapon, args.hardiness, args.height_in))
    shot = hitting.Shot(
        feet=feet,
        armour_penalty=args.armour_penalty,
        backstab=args.backstab,
        off_hand=args.off_hand and not args.ambidextrous,
        moving=args.moving,
        drawing=args.drawing,
        obscured=args.obscured,
        target_immobile=args.target_immobile,
    )
    lines = list(hitting.attack_lines(weapon, shot))
    if args.aim != "none":
        lines.append(hitting.aim_line(args.aim))
    if args.disarm:
        refuse(hitting.disarm_objections(weapon, aimed=args.aim != "none"))
        lines.append(hitting.disarm_line())
    chance = args.prowess + 10 * args.rank + total(lines) + args.modifier
    outcome = "hit" if check_passes(chance, args.roll) else "miss"
    return AttackResult(
        chance=chance,
        range_penalty=hitting.range_penalty(weapon, feet),
        outcome="critical" if hitting.is_critical(args.roll) else "fumble" if hitting.is_fumble(args.roll) else outcome,
        attacks_per_round=hitting.attacks_per_round(weapon, args.rank, ambidextrous=args.ambidextrous),
    )


class DefenceArgs(Model):
    against: str
    prowess: Whole
    roll: D100
    weapon: str | None = None
    rank: Whole = 0
    paired: bool = False
    mounted: bool = False
    attacker_mounted: bool = False
    armour_penalty: Whole = 0
    casting: bool = False
    shield: defending.ShieldKind = "none"
    shield_used: bool = False
    unseen: bool = False
    cover: bool = False
    moving: bool = False
    surprised: bool = False
    strafed: bool = False
    distance_ft: Whole | None = None
    critical: bool = False
    missile_competent: bool = False
    deflect_roll: D100 | None = None
    modifier: int = 0


class DefenceResult(Model):
    chance: int
    guard: int
    parry: int
    saved: bool
    deflected: bool
    hit: bool


@plugin.calculator("mystic.defence")
def defence(args: DefenceArgs) -> DefenceResult:
    """The save against a hit, and the deflection of a missile."""
    against, weapon = WEAPONS[args.against], None if args.weapon is None else WEAPONS[args.weapon]
    if args.paired and not (weapon and weapon.paired_with):
        raise Refusal("Only a rapier or a sai can be paired.", code="invalid")
    stance = defending.Stance(
        weapon=weapon,
        rank=args.rank,
        paired=args.paired,
        mounted=args.mounted,
        attacker_mounted=args.attacker_mounted,
        armour_penalty=args.armour_penalty,
        shield="none" if args.unseen else args.shield,
        shield_used=args.shield_used,
        cover=args.cover,
        moving=args.moving,
        surprised=args.surprised,
        strafed=args.strafed,
        feet=needed(args.distance_ft, "distance_ft") if against.kind == "firearm" else None,
    )
    prowess = args.prowess // 2 if args.casting else args.prowess
    chance = prowess + total(defending.defence_lines(against, stance)) + args.modifier
    saved = hitting.is_critical(args.roll) if args.critical else check_passes(chance, args.roll)
    deflected = (
        not (saved or args.critical or args.unseen)
        and defending.may_deflect(against, stance, missile_competent=args.missile_competent)
        and check_passes(prowess, needed(args.deflect_roll, "deflect_roll"))
    )
    guard, parry = defending.guard(against, stance), defending.parry(against, stance)
    hit = not (saved or deflected)
    return DefenceResult(chance=chance, guard=guard, parry=parry, saved=saved, deflected=deflected, hit=hit)


class BurstArgs(Model):
    weapon: str
    loaded: Positive
    roll: D10 | None = None
    empty_clip: bool = False
    split: list[Whole] | None = None


class BurstResult(Model):
    bullets: int
    loaded: int
    bonuses: list[int]
    strafing: bool


@plugin.calculator("mystic.burst")
def burst(args: BurstArgs) -> BurstResult:
    """The bullets in a burst of automatic fire, and each target's extra damage."""
    weapon = WEAPONS[args.weapon]
    if not weapon.full_auto:
        raise Refusal(f"{weapon.name} has no full auto.", code="invalid")
    if args.loaded > weapon.shots:
        raise Refusal(f"{weapon.name} holds {weapon.shots} shots.", code="invalid")
    bullets = args.loaded if args.empty_clip else hitting.burst_bullets(needed(args.roll, "roll"), args.loaded)
    split = [bullets] if args.split is None else args.split
    refuse(hitting.split_objections(split, bullets))
    if args.empty_clip and len(split) > 1:
        raise Refusal("The whole clip goes at one target.", code="invalid")
    bonuses = [hitting.burst_bonus(share) for share in split]
    return BurstResult(bullets=bullets, loaded=args.loaded - bullets, bonuses=bonuses, strafing=len(split) > 1)
