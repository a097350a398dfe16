"""The sums of psionics."""

from dropleaf import Modifier
from dropleaf_rules.norns.d100 import passes
from dropleaf_rules.norns.numbers import line, up

PER_STEP = 5  # Percent off the chance; also the price of a step of reach, and of an emotion.


def _steps(amount: int, free: int, first: int) -> int:
    """The first step that covers it. After `first`, each step doubles."""
    return 0 if amount <= free else 1 + (up(amount, first) - 1).bit_length()


def range_steps(centimetres: int) -> int:
    return _steps(centimetres, 20, 100)


def mass_steps(milligrams: int) -> int:
    return _steps(milligrams, 200, 1000)


def area_steps(centimetres: int) -> int:
    return _steps(centimetres, 1, 10)


def reach_metres(steps: int) -> float:
    return float(2 ** (steps - 1)) if steps else 0.2


def difficulty_lines(range_cm: int, mass_mg: int, area_cm: int) -> list[Modifier]:
    lines = [
        line(f"Range {range_cm / 100:g} m", -PER_STEP * range_steps(range_cm)),
        line(f"Mass {mass_mg / 1000:,g} g", -PER_STEP * mass_steps(mass_mg)),
        line(f"Area {area_cm} cm", -PER_STEP * area_steps(area_cm)),
    ]
    return [each for each in lines if each.amount]


def effect_points(chance: int, face: int) -> int:
    return (chance - face) // 5 if passes(chance, face) else 0


def master_skill(power: int, will_spent: int) -> int:
    return (power + will_spent) * 5


def shield_after(shield: int, chance: int, face: int, master: int) -> int:
    if passes(chance, face):
        return min(master, shield + chance - face)
    return max(0, shield - max(1, face - chance))
