"""Pay, cash, credit and the two job tables. Money is in cents."""

from typing import Literal, NamedTuple

Living = Literal["full_time", "part_time", "short_time", "self_employed", "wits", "none"]

DOLLAR = 100
WEEKS = 52
BENEFIT_WEEKS = 26
WAGES: dict[str, int] = {"full_time": 1000, "part_time": 400, "short_time": 200}  # Dollars a year for each Wealth.
STUDENT_LIVINGS = ("part_time", "short_time", "none")


def yearly_pay(wealth: int, living: str) -> int:
    return wealth * WAGES.get(living, 0) * DOLLAR


def yearly_aid(wealth: int) -> int:
    return wealth * 200 * DOLLAR


def starting_cash(wealth: int, living: str, *, parents_alive: bool, protected: bool) -> int:
    each = (50 if living in ("self_employed", "wits") else 25) + 15 * parents_alive
    return (wealth * each + 1500 * protected) * DOLLAR


def credit_limit(wealth: int, living: str, *, student: bool) -> int:
    if student:
        return 0
    return wealth * wealth * DOLLAR if living == "self_employed" else yearly_pay(wealth, living) // 5


def possession_rolls(wealth: int, *, ageless: bool) -> int:
    return 1 + wealth // 20 + ageless


def weekly_benefit(yearly: int) -> int:
    return yearly // (3 * WEEKS)


class Outcome(NamedTuple):
    up_to: int
    id: str
    wealth: int = 0
    benefit_chance: int = 0
    next_bonus: int = 0


_REVIEWS = (
    Outcome(5, "fired", benefit_chance=25),
    Outcome(20, "laid_off", benefit_chance=75),
    Outcome(30, "employer_gone", benefit_chance=100),
    Outcome(60, "no_change"),
    Outcome(80, "raise", 1),
    Outcome(90, "raise", 2),
    Outcome(100, "promotion", 5),
)
_HUNTS = (
    Outcome(19, "nothing"),
    Outcome(25, "lead", next_bonus=5),
    Outcome(70, "interview", next_bonus=10),
    Outcome(80, "offer", -5),
    Outcome(95, "offer"),
    Outcome(98, "offer", 1),
    Outcome(100, "offer", 3),
    Outcome(105, "offer", 5),
    Outcome(106, "offer", 7),
)


def review_outcome(total: int) -> Outcome:
    return next((row for row in _REVIEWS if total <= row.up_to), _REVIEWS[-1])


def hunt_outcome(total: int) -> Outcome:
    return next((row for row in _HUNTS if total <= row.up_to), _HUNTS[-1])


def review_terms(*, years: int, certified: bool, teacher_level: bool, weeks_missed: int) -> dict[str, int]:
    return {
        "Certified": 3 * certified,
        "Teacher level": 10 * teacher_level,
        "Years in the job": years - 1,
        "Weeks missed": -weeks_missed,
    }


def hunt_terms(
    *, fired: bool, certified: bool, teacher_level: bool, employed: bool, years: int, weeks_out: int, carried: int
) -> dict[str, int]:
    return {
        "Fired": -5 * fired,
        "Certified": 3 * certified,
        "Teacher level": 5 * teacher_level,
        "In work": 10 * employed,
        "Years in the last job": max(0, years - 1),
        "Weeks out of work": 0 if employed else -weeks_out,
        "Last week's lead": carried,
    }
