"""Criticals, damage, armour and what a wound does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from dropleaf import Modifier
from dropleaf_rules.mystic.combat.weapons import ArmourRow, WeaponRow

State = Literal["up", "down", "dying", "dead"]
DEAD_AT = -10
ROUNDS_TO_LIVE = 10


@dataclass(frozen=True, slots=True)
class Critical:
    up_to: int
    label: str
    multiplier: int
    stunned_rounds: int = 0
    knockout_dice: int = 0  # A failed save means unconscious for this many d10 of rounds.
    maims: bool = False
    kills: bool = False  # On a failed save.


_CRITICALS = (
    Critical(25, "Double damage", 2),
    Critical(50, "Double damage, and may knock out", 2, knockout_dice=1),
    Critical(75, "Double damage, and stuns", 2, stunned_rounds=1),
    Critical(95, "Triple damage, and maims", 3, knockout_dice=2, maims=True),
    Critical(100, "Triple damage, and may kill", 3, kills=True),
)


def critical(roll: int) -> Critical:
    return next(row for row in _CRITICALS if roll <= row.up_to)


def part_lost(roll: int) -> Literal["limb", "eye"]:
    return "limb" if roll <= 75 else "eye"


def damage_dice(weapon: WeaponRow, *, mounted: bool) -> int:
    return weapon.mounted_dice if mounted and weapon.mounted_dice else weapon.dice


def strength_bonus(hardiness: int) -> int:
    return hardiness // 10


def damage_lines(weapon: WeaponRow, hardiness: int) -> Iterator[Modifier]:
    if weapon.add:
        yield Modifier(label=weapon.name, amount=weapon.add, fixed=True)
    if "strength" in weapon.tags and strength_bonus(hardiness) > 0:
        yield Modifier(id="strength", label="Strength", amount=strength_bonus(hardiness), rule="Strength")


@dataclass(frozen=True, slots=True)
class Piece:
    row: ArmourRow
    capacity: int
    wears: bool


@dataclass(frozen=True, slots=True)
class Plate:
    """The piece that takes a hit."""

    index: int
    rating: int
    wears: bool


def best_plate(pieces: Sequence[Piece], place: str, *, heat: bool, light: bool) -> Plate | None:
    plates = []
    for index, piece in enumerate(pieces):
        row = piece.row
        if piece.capacity > 0 and (place == "none" or place in row.covers):
            rating = max(row.absorbs, row.absorbs_heat) if heat or light else row.absorbs
            wears = piece.wears and not (heat and row.absorbs_heat)
            plates.append(Plate(index, min(rating, piece.capacity) if wears else rating, wears))
    return max(plates, key=lambda plate: plate.rating, default=None)


def rebounds(damage: int, rating: int) -> bool:
    return 0 < damage < rating


def weapon_breaks(roll: int, *, magic: bool) -> bool:
    return roll <= (25 if magic else 50)


def state_at(htk: int, rounds_negative: int = 0) -> State:
    if htk <= DEAD_AT or (htk < 0 and rounds_negative >= ROUNDS_TO_LIVE):
        return "dead"
    return "up" if htk > 0 else "down" if htk == 0 else "dying"


def wound_effects(damage: int, max_htk: int, place: str) -> list[str]:
    share = 100 * damage  # Against `percent * max_htk`, so that nothing is rounded.
    table = (
        ("eye_blinded", ("eye",), share > 25 * max_htk),
        ("knockout_save", ("head",), share > 25 * max_htk),
        ("concentration_lost", ("head",), share > 25 * max_htk),
        ("head_trauma", ("head",), share >= 75 * max_htk),
        ("drop_roll", ("arm",), share >= 10 * max_htk),
        ("break_save", ("arm", "leg"), share >= 25 * max_htk),
        ("stun_save", ("groin",), share >= 10 * max_htk),
        ("winded_save", ("abdomen",), True),
        ("vomit_save", ("abdomen",), share >= 50 * max_htk),
    )
    return [effect for effect, places, reached in table if damage > 0 and place in places and reached]
