"""Initiative, the chance to hit, rates of fire and bursts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from dropleaf import Modifier
from dropleaf_rules.mystic.character.checks import HOPELESS, SURE
from dropleaf_rules.mystic.combat.weapons import RANGE_FEET, Place, WeaponRow

Readying = Literal["none", "draw", "draw_bow", "change", "change_bow"]
READYING: dict[Readying, int] = {"none": 0, "draw": 5, "draw_bow": 10, "change": 10, "change_bow": 20}
AIM: dict[Place, int] = {"abdomen": 10, "arm": 30, "leg": 30, "head": 50, "groin": 60, "eye": 80}
FARTHEST_MISSILE = RANGE_FEET["distant"]
EXPERT_RANK, MASTER_RANK = 10, 20


@dataclass(frozen=True, slots=True)
class Shot:
    """The circumstances of an attack. The last four count for firearms only."""

    feet: int | None = None
    armour_penalty: int = 0
    backstab: bool = False
    off_hand: bool = False
    moving: bool = False
    drawing: bool = False
    obscured: bool = False
    target_immobile: bool = False


def is_critical(roll: int) -> bool:
    return roll <= SURE


def is_fumble(roll: int) -> bool:
    return roll >= HOPELESS


def range_penalty(weapon: WeaponRow, feet: int | None) -> int:
    if feet is None or weapon.kind == "melee":
        return 0
    if weapon.kind == "firearm":
        return 40 if feet >= weapon.feet else 0
    return 25 * sum(weapon.feet <= reach < feet for reach in RANGE_FEET.values())


def attack_lines(weapon: WeaponRow, shot: Shot) -> Iterator[Modifier]:
    if shot.armour_penalty:
        yield Modifier(id="armour_penalty", label="Armour", amount=-shot.armour_penalty, rule="Armour", fixed=True)
    if penalty := range_penalty(weapon, shot.feet):
        yield Modifier(id="range", label="Range", amount=-penalty, rule="Missile", fixed=True)
    if shot.backstab:
        yield Modifier(id="backstab", label="Unseen", amount=20, rule="Backstab")
    if shot.off_hand:
        yield Modifier(id="off_hand", label="Off hand", amount=-25, rule="Handedness")
    if weapon.kind == "firearm":
        for applies, key, label, amount in (
            (shot.moving, "moving", "Moving", -20),
            (shot.drawing, "drawing", "Just drawn", -40),
            (shot.obscured, "obscured", "View obscured", -20),
            (shot.target_immobile, "target_immobile", "Target cannot move", 60),
        ):
            if applies:
                yield Modifier(id=key, label=label, amount=amount, rule="Shooting")


def aim_line(place: Place) -> Modifier:
    return Modifier(id="aim", label=f"Aimed at the {place}", amount=-AIM[place], rule="Aimed Blows", fixed=True)


def disarm_line() -> Modifier:
    return Modifier(id="disarm", label="Disarming", amount=-50, rule="Disarming", fixed=True)


def distance_objections(weapon: WeaponRow, feet: int | None) -> Iterator[str]:
    if feet is not None and weapon.kind == "missile" and feet > FARTHEST_MISSILE:
        yield f"No missile carries past {FARTHEST_MISSILE} ft."
    if feet is not None and feet < weapon.min_feet:
        yield f"{weapon.name} needs a target at least {weapon.min_feet} ft away."


def disarm_objections(weapon: WeaponRow, *, aimed: bool) -> Iterator[str]:
    if weapon.guard <= 0:
        yield f"{weapon.name} cannot disarm: that takes a weapon with a guard."
    if aimed:
        yield "A blow can be aimed or can disarm, not both."


def requirement_objections(weapon: WeaponRow, hardiness: int | None, height_in: int | None) -> Iterator[str]:
    if hardiness is not None and hardiness < weapon.min_hardiness:
        yield f"{weapon.name} needs Hardiness {weapon.min_hardiness}."
    if height_in is not None and height_in < weapon.min_height:
        yield f"{weapon.name} needs a wielder at least {weapon.min_height} inches tall."


def attacks_per_round(weapon: WeaponRow, rank: int, *, ambidextrous: bool) -> int:
    deft = rank >= EXPERT_RANK or ambidextrous
    return {
        "standard": 1 + (rank >= MASTER_RANK),
        "single": 1,
        "missile": 1 + (rank >= EXPERT_RANK),
        "dart": 1 + deft,
        "star": 2 + deft,
    }[weapon.rate]


def burst_bullets(roll: int, loaded: int) -> int:
    return min(roll + 3, loaded)


def burst_bonus(bullets: int) -> int:
    return 2 * (bullets - 1)


def split_objections(split: list[int], bullets: int) -> Iterator[str]:
    if sum(split) != bullets or min(split, default=0) < 1:
        yield f"Share out exactly {bullets} bullets, with at least one for each target."
