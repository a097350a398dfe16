"""The sums of magic, shared by the table and the calculators."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from dropleaf import Modifier
from dropleaf_rules.mystic.character.checks import HOPELESS
from dropleaf_rules.mystic.character.stats import Stat

Range = Literal["touch", "short", "medium", "long", "far", "extreme", "distant", "sight"]
Duration = Literal["round", "two_rounds", "five_rounds", "minute", "ten_minutes", "hour", "day"]
Invention = Literal["design", "modify", "stack"]


class Reach(NamedTuple):
    label: str
    cost: int
    feet: int | None


class Span(NamedTuple):
    label: str
    cost: int
    rounds: int


RANGES: dict[Range, Reach] = {
    "touch": Reach("Touch", 0, 0),
    "short": Reach("Short, 30 ft", 1, 30),
    "medium": Reach("Medium, 60 ft", 3, 60),
    "long": Reach("Long, 90 ft", 5, 90),
    "far": Reach("Far, 120 ft", 10, 120),
    "extreme": Reach("Extreme, 360 ft", 15, 360),
    "distant": Reach("Distant, 720 ft", 20, 720),
    "sight": Reach("Anywhere in sight", 25, None),
}
DURATIONS: dict[Duration, Span] = {
    "round": Span("1 round", 0, 1),
    "two_rounds": Span("2 rounds", 1, 2),
    "five_rounds": Span("5 rounds", 2, 5),
    "minute": Span("1 minute", 3, 10),
    "ten_minutes": Span("10 minutes", 5, 100),
    "hour": Span("1 hour", 10, 600),
    "day": Span("1 day", 30, 14_400),
}
RANGE = "Range"
TEACHER_RANK = 10
RANKS_FOR_TRADITIONS = (1, 3, 5)
CAPACITY_PER_POINT, CAPACITY_PER_APTITUDE = 5, 2
HANGING_ROUNDS, TOKEN_ROUNDS, RITUAL_ROUNDS = 150, 600, 600
BLIND = VARIANT = UNPAID = -20
RITUAL, ANALYSED = 20, 10
LINKS = {"none": 0, "other": 3, "apprentice": 5}
TEACHING_SKILL = BARDIC_MEMORY = 5
_SLEEP_PERCENT = (0, 10, 25, 35, 50, 60, 75, 85, 100)
_Q_ROWS = (1, 3, 5, 10, 15, 20, 25, 30)
_Q_COLUMNS = (10, 25, 50, 75, 100, 125, 150)


def line(label: str, amount: int, *, id: str | None = None) -> Modifier:
    """With an id, the roller can untick it and a house rule can replace it."""
    return Modifier(label=label, amount=amount, id=id, fixed=id is None)


def cost_lines(base_cost: int, reach: Range, duration: Duration, targets: int) -> list[Modifier]:
    lines = [
        line("Base cost", base_cost),
        line(RANGE, RANGES[reach].cost),
        line("Duration", DURATIONS[duration].cost),
        line("More targets", 5 * (targets - 1)),
    ]
    return [each for each in lines if each.amount]


def upkeep(duration: Duration) -> int:
    return max(1, DURATIONS[duration].cost)


def casting_rounds(base_cost: int, spell_rank: int) -> int:
    return max(1, base_cost - (spell_rank - 1))


def chance_lines(tradition: int, armour_penalty: int) -> Iterator[Modifier]:
    """`tradition` counts from 1, the mage's first."""
    if tradition > 1:
        yield line(f"{'Second' if tradition == 2 else 'Third'} tradition", -20 * (tradition - 1), id="tradition")
    if armour_penalty:
        yield line("Armour", -2 * armour_penalty, id="armour_penalty")


def rushing(rounds: int) -> int:
    return -10 * rounds


class ToolGain(NamedTuple):
    saving: int
    chance: int
    save: int


def tool_gain(base_cost: int, tools: int, casting_rank: int) -> ToolGain:
    saving = min(base_cost - 1, tools * (casting_rank // 2))
    if not tools:
        return ToolGain(0, 0, 0)
    return ToolGain(saving, 0, -10) if casting_rank >= TEACHER_RANK else ToolGain(saving, 5, 0)


def is_klutz(roll: int) -> bool:
    return roll >= HOPELESS


def ritual_lines(mages: int, spectators: int) -> list[Modifier]:
    lines = [line("Ritual", RITUAL), line("Mages in the circle", mages), line("Spectators", spectators)]
    return [each for each in lines if each.amount]


def pooled_rank(own: int, partners: Iterable[tuple[int, bool]], limit: int | None) -> int:
    """Each partner is a rank in the spell, and whether it is of the same tradition."""
    rank = own + sum(ranks if same else min(1, ranks) for ranks, same in partners)
    return rank if limit is None else min(rank, limit)


def regained(aptitude: int, hours: int) -> int:
    return -(-aptitude * _SLEEP_PERCENT[min(hours, 8)] // 100)


def ranks_in_capacity(casting_rank: int) -> int:
    return min(TEACHER_RANK, casting_rank)


def save_stats(*, susceptible: bool, dwarf: bool = False) -> list[Stat]:
    """Those that add up to the save against magic."""
    if susceptible:
        return ["aptitude"]
    return ["intuition", "aptitude", "hardiness"] if dwarf else ["intuition", "aptitude"]


def spell_points(aptitude: int, casting_rank: int, traditions: int) -> list[int]:
    return [aptitude * casting_rank, *[aptitude] * (traditions - 1)]


def hanging_slots(intuition: int) -> int:
    return intuition // 5


def lesson_minutes(base_cost: int, q: int, *, photographic: bool) -> int:
    minutes = max(30, 60 * (6 + bisect_left(_Q_ROWS, base_cost) - bisect_left(_Q_COLUMNS, q)))
    return minutes * 9 // 10 if photographic else minutes


def research_minutes(method: Invention, *, library: bool) -> int:
    return (2400 if method == "design" else 1200) // (4 if library else 1)


def invention_cost(method: Invention, base_cost: int) -> int:
    return (100 if method == "design" else 50) * base_cost
