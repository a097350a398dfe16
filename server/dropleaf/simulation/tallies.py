"""Fights, summed up with 95% confidence intervals."""

from collections import defaultdict
from dataclasses import dataclass
from math import sqrt

from dropleaf.engine.model import Model
from dropleaf.simulation.plan import Fought, Reply

_Z = 1.96
MEASURES = {
    "won": ("Chance to win", "%"),
    "drawn": ("Chance of a draw", "%"),
    "rounds": ("Rounds", ""),
    "deaths": ("Deaths on this side", ""),
    "kills": ("Deaths on the other", ""),
}


class Estimate(Model):
    label: str
    value: float
    low: float
    high: float


class Measure(Model):
    label: str
    unit: str
    estimates: list[Estimate]
    difference: Estimate | None = None  # With the rule, less without it.


class SimulationReport(Model):
    played: int
    fights: int
    tactics: str
    measures: list[Measure]


@dataclass(slots=True)
class _Sums:
    """Whole numbers, so the order in which fights arrive cannot change a result."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count, self.total, self.squares = self.count + 1, self.total + value, self.squares + value * value

    def mean(self, label: str) -> Estimate:
        mean = self.total / self.count
        variance = (self.squares - self.total**2 / self.count) / max(1, self.count - 1)
        margin = _Z * sqrt(max(0, variance) / self.count)
        return Estimate(label=label, value=mean, low=mean - margin, high=mean + margin)

    def change_in_share(self, label: str) -> Estimate:
        """Agresti and Min's interval for pairs. It keeps a width when no pair has differed yet."""
        n = self.count + 2
        centre, margin = self.total / n, _Z * sqrt(self.squares + 1 - self.total**2 / n) / n
        value, low, high = self.total / self.count, max(-1, centre - margin), min(1, centre + margin)
        return Estimate(label=label, value=100 * value, low=100 * low, high=100 * high)

    def share(self, label: str) -> Estimate:
        """Wilson's interval, which holds near 0% and 100% too."""
        n, share = self.count, self.total / self.count
        centre = (share + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
        margin = _Z * sqrt(share * (1 - share) / n + _Z**2 / (4 * n * n)) / (1 + _Z**2 / n)
        low, high = max(0, centre - margin), min(1, centre + margin)
        return Estimate(label=label, value=100 * share, low=100 * low, high=100 * high)


def _scores(fought: Fought) -> dict[str, int]:
    return fought.model_dump() | {"won": fought.won is True, "drawn": fought.won is None}


class Tallies:
    def __init__(self, fights: int) -> None:
        self.played = 0
        self._fights = fights
        self._latest = Reply()
        self._sums: dict[tuple[str, str | None], _Sums] = defaultdict(_Sums)  # None: the difference.

    def add(self, reply: Reply) -> None:
        self.played, self._latest = self.played + 1, reply
        scores = {name: _scores(fought) for name, fought in reply.variants.items()}
        for measure in MEASURES:
            values = [score[measure] for score in scores.values()]
            self._sums[measure, None].add(values[-1] - values[0])
            for name, score in scores.items():
                self._sums[measure, name].add(score[measure])

    def report(self) -> SimulationReport:
        measures = []
        for key, (label, unit) in MEASURES.items():
            sums = {name: self._sums[key, name] for name in self._latest.variants}
            estimates = [each.share(name) if unit else each.mean(name) for name, each in sums.items()]
            for estimate in estimates:
                estimate.low = max(0, estimate.low)
            paired = self._sums[key, None]
            difference = (paired.change_in_share if unit else paired.mean)("Difference") if len(sums) > 1 else None
            if key != "drawn" or any(each.total for each in sums.values()):
                measures.append(Measure(label=label, unit=unit, estimates=estimates, difference=difference))
        tactics = self._latest.tactics
        return SimulationReport(played=self.played, fights=self._fights, tactics=tactics, measures=measures)
