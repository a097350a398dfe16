"""The sums of chaos shaping, shared by the table and the calculators."""

from typing import NamedTuple

from dropleaf_rules.norns.chaos.tables import FORCES, PowerRow
from dropleaf_rules.norns.numbers import up

PROJECTION_METRES = 48  # Past this its chance is 0.


def native_skill(power: int, intelligence: int) -> int:
    return (power + intelligence + 5) // 10


def most_bound(cha: int) -> int:
    return cha // 2


def most_attuned(cha: int, intelligence: int) -> int:
    return cha + intelligence


def most_points(capacity: int, skill: int, dice: int) -> int:
    return min(capacity * dice // 3, skill if dice <= 3 else skill * (dice - 1) // 2)


def willed_points(points: int, successes: int, dice: int) -> int:
    return points * successes // dice


class Measure(NamedTuple):
    dice: int
    sides: int

    @property
    def fixed(self) -> int:
        """The low average."""
        return self.dice * ((self.sides + 1) // 2)

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}" if self.dice and self.sides > 1 else str(self.dice)


def measure(row: PowerRow, points: int) -> Measure:
    dice = points // row.block * row.count if row.block else 0
    return Measure(min(dice, len(FORCES)) if row.id == "intangibility" else dice, row.sides)


def projection_chance(metres: int) -> int:
    band = max(1, up(metres, 3))
    return 110 - 10 * band if band <= 5 else max(0, 85 - 5 * band)


class Acuity(NamedTuple):
    range_m: int
    detail: int


def acuity(sense: str, points: int, extra: int = 0) -> Acuity | None:
    """None for a sense that the book gives no scale."""
    tens = max(1, points // 10)
    match sense:
        case "electrical" | "lateral_line":
            return Acuity(tens, 2 ** (tens - 1))
        case "pressure":
            return Acuity(0, 2 ** (tens - 1))
        case "magnetic":
            steps = max(0, points // 15 - 1)
            return Acuity(6 * steps, 10 ** (steps - 1) if steps else 0)
        case "infravision" | "ultravision":
            return Acuity(0, max(5, 60 - 5 * (max(0, points - 15) // 10)))
        case "powersense":
            return Acuity(0, tens - 1)
        case "xray":
            return Acuity(points // 5, 10 * 2 ** (max(0, points - 15) // 5))
        case "supertouch":
            return Acuity(points // 5, 100 + 50 * (extra // 5))
        case "radar":
            return Acuity(90 * 2 ** (tens - 1), 2 ** (extra // 10))
    return None


def acuity_in_words(sense: str, points: int, extra: int) -> str:
    if sense == "radiation":
        return f"{points // 5} kinds of particle, on a grid of {2 / 2 ** (extra // 5):g} cm"
    if (found := acuity(sense, points, extra)) is None:
        return ""
    metres, detail = found
    match sense:
        case "electrical":
            return f"{metres} m, to {1 / detail:g} ohm, volt or cm"
        case "lateral_line":
            return f"{metres} m in water and {metres / 10:g} m in air, to {2 / detail:g} cm"
        case "pressure":
            return f"to {5 / detail:g} millibars"
        case "magnetic" if detail:
            return f"a good compass, and fields within {metres} m, to {1 / detail:g} m"
        case "magnetic":
            return "a good compass" if points >= 15 else "a rough compass"
        case "powersense":
            return f"names the largest {detail}, with {points}% to learn their strength"
        case "xray":
            return f"{metres} m, at {detail:g} points an inch"
        case "supertouch":
            return f"{metres} m, at {detail}% of normal touch"
        case "radar":
            return f"{metres:g} m, on a grid of {3 / detail:g} m"
    return f"20/{detail} vision" + ", in colour" * (extra >= 10)
