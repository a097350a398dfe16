"""What experience is earned by, and what it buys."""

from collections.abc import Sequence

DAILY = 5
PER_MARK = 50
HTK_COST = CAPACITY_COST = 250
SPELL_RANK_COST = 500
STAT_COST = 1000
NEW_SKILL_COSTS = {"easy": 1000, "medium": 2500, "hard": 5000}
_RANK_COSTS = (250, 500, 1000, 2000, 3000, 5000, 7500, 10000, 15000, 20000)


def rank_cost(current: int) -> int:
    return _RANK_COSTS[max(1, min(current, len(_RANK_COSTS))) - 1]


def new_spell_cost(base_energy: int) -> int:
    return 100 * base_energy


def teacher_gain(cost: int) -> int:
    return cost // 10


def difficulty(adjustment: int) -> int:
    """What a success earns, by the penalty that it was rolled at."""
    return max(1, min(50, -adjustment // 10 * 10))


def npc_award(role: str, party: Sequence[int]) -> int:
    """The party's mean, or a tenth of it for a minor role, to the nearest 10."""
    tens = 10 * len(party) * (10 if role == "minor" else 1)
    return (2 * sum(party) + tens) // (2 * tens) * 10
