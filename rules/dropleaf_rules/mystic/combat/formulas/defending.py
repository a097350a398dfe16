"""The save against a hit: guard, parry, shields and cover."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from dropleaf import Modifier
from dropleaf_rules.mystic.combat.formulas.hitting import EXPERT_RANK
from dropleaf_rules.mystic.combat.weapons import WeaponRow

ShieldKind = Literal["none", "normal", "lexan"]
_MOST_PARRY = 10
_CLOSE_FEET = 30


@dataclass(frozen=True, slots=True)
class Stance:
    """The circumstances of a defence."""

    weapon: WeaponRow | None = None
    rank: int = 0
    paired: bool = False
    mounted: bool = False
    attacker_mounted: bool = False
    armour_penalty: int = 0
    shield: ShieldKind = "none"  # One that can be brought to bear: the attack was seen.
    shield_used: bool = False
    cover: bool = False
    moving: bool = False
    surprised: bool = False
    strafed: bool = False
    feet: int | None = None


def parry(against: WeaponRow, stance: Stance) -> int:
    return min(stance.rank, _MOST_PARRY) if stance.weapon and against.is_one_of(stance.weapon.parries) else 0


def guard(against: WeaponRow, stance: Stance) -> int:
    if (weapon := stance.weapon) is None:
        return 0
    unhorsed = {"always": True, "on_foot": not stance.mounted, "attacker_on_foot": not stance.attacker_mounted}
    applies = against.is_one_of(weapon.guard_against) and not against.is_one_of(weapon.guard_except)
    amount = weapon.guard if applies and unhorsed[weapon.guard_when] else 0
    if against.kind != "melee":
        amount = min(0, amount)
    elif stance.paired:
        amount += weapon.paired_guard
    if stance.rank < EXPERT_RANK:
        return amount
    if amount < 0:
        return -(-amount // 2)
    return amount if parry(against, stance) else amount * 2


def shield_blocks(against: WeaponRow, stance: Stance) -> bool:
    return against.kind == "melee" and not against.two_handed and stance.shield != "none" and not stance.shield_used


def may_deflect(against: WeaponRow, stance: Stance, *, missile_competent: bool) -> bool:
    by_hand = missile_competent and against.family not in ("bows", "crossbows")
    return against.kind == "missile" and (stance.shield != "none" or by_hand)


def defence_lines(against: WeaponRow, stance: Stance) -> Iterator[Modifier]:
    shot = against.kind == "firearm"
    close = stance.feet is not None and stance.feet <= _CLOSE_FEET
    for key, label, amount, rule in (
        ("armour_penalty", "Armour", -stance.armour_penalty, "Armour"),
        ("guard", f"{stance.weapon.name} guard" if stance.weapon else "", guard(against, stance), "Weapon"),
        ("parry", "Parry", parry(against, stance), "Combat"),
        ("shield", "Shield", 10 * shield_blocks(against, stance), "Shields"),
        ("cover", "Cover", 20 * (stance.cover and against.kind != "melee"), "Shooting"),
        ("moving", "Moving", 20 * (shot and stance.moving), "Shooting"),
        ("strafed", "Strafed", 20 * (shot and stance.strafed), "Full Auto"),
        ("shield", "Lexan shield", 20 * (shot and stance.shield == "lexan"), "Firearms"),
        ("surprised", "Surprised", -20 * (shot and stance.surprised), "Shooting"),
        ("close", f"Within {_CLOSE_FEET} ft", -10 * (shot and close), "Shooting"),
    ):
        if amount:
            yield Modifier(id=key, label=label, amount=amount, rule=rule, fixed=amount < 0)
