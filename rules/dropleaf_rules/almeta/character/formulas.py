"""The formulas of characteristics, background and checks."""

from collections.abc import Iterator, Mapping
from math import isqrt

from dropleaf_plugins.checks import Grade
from dropleaf_rules.almeta.numbers import up
from dropleaf_rules.almeta.tables import ROLLS
from dropleaf_rules.almeta.tables.rows import Figures

UNMODIFIABLE = ("constitution", "appearance")
LEAST_HALVES, MOST_HALVES = 3, 8
LEAST_SHARE, MOST_SHARE = 5, 30
AREAS = {
    "characteristic": "Characteristic points",
    "experience": "Combat experience",
    "expertise": "Expertise",
    "wealth": "Wealth",
}
_CEL_STEPS = (40, 100, 250, 450, 800, 1200)


def native(roll: int, modifier: int) -> int:
    return max(1, roll + modifier)


def budget_halves(roll: int) -> int:
    return 2 * roll + 49


def maximum(native: int, halves: int) -> int:
    return up(native * halves, 2)


def step_cost(current: int, maximum: int) -> int:
    return 1 if current < maximum else up(101 * current, 100)


def cost_of_steps(start: int, maximum: int, steps: int) -> int:
    return sum(step_cost(current, maximum) for current in range(start, start + steps))


def bonus(rating: int) -> int:
    """Each band is 5 wider than the last, so band n ends at 5 times the nth triangular number."""
    return (isqrt(8 * max(0, up(rating, 5) - 1) + 1) - 1) // 2 - 1


def age(roll: int, d10: int) -> int:
    return int(ROLLS["age"].result(roll)) + (d10 if roll == 100 else 0)


def increase_factor(age: int, station: int, roll: int, *, at_maximum: bool) -> int:
    whole = 2 * age + station + roll
    return up(3 * whole, 4) if at_maximum else whole


def event_rolls(age: int) -> int:
    return up(age, 10)


def event_modifier(age: int) -> int:
    return max(0, age - 25)


def share_problems(shares: Mapping[str, int], factor: int, *, at_maximum: bool) -> Iterator[str]:
    for area, label in AREAS.items():
        share = shares.get(area, 0)
        if at_maximum and area == "characteristic":
            if share:
                yield "Starting at Maximum, characteristic points get no share."
        elif not LEAST_SHARE <= share <= MOST_SHARE:
            yield f"{label} needs a share of {LEAST_SHARE} to {MOST_SHARE}."
    if (given := sum(shares.values())) > factor:
        yield f"The shares come to {given}, and the factor is {factor}."


def cel(cep: int, rules: Figures) -> int:
    return sum(cep >= step for step in _CEL_STEPS) + max(0, cep - _CEL_STEPS[-1]) // rules.cep_per_later_level


def height(strength: int, stamina: int, factor: int, *, halved: bool) -> int:
    return factor + up(strength + stamina, 2 if halved else 1)


def humanoid_mass(height: int, bmi: int) -> int:
    return up(height * height * bmi, 100 * 100)


def beast_mass(size: int, mass_factor: int) -> int:
    return up(size * mass_factor, 100)


def held(chance: int, rules: Figures) -> int:
    return max(rules.least_chance, min(rules.most_chance, chance))


def grade(chance: int, roll: int, *, rules: Figures) -> Grade:
    chance = held(chance, rules)
    return "critical" if roll <= up(chance, 10) else "success" if roll <= chance else "failure"


def per_el(rules: Figures, *, level: bool) -> int:
    return rules.percent_per_level if level else 1


def check_base(current: int, rules: Figures) -> int:
    return rules.check_base + current // 2
