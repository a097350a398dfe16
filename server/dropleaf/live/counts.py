"""What this process has done, for `/metrics`."""

from bisect import bisect_left
from collections import Counter

BUCKETS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 1.0, 5.0)


class Counts:
    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self.in_bucket = [0] * (len(BUCKETS) + 1)
        self.seconds = 0.0

    def add_command(self, outcome: str, seconds: float) -> None:
        self.outcomes[outcome] += 1
        self.in_bucket[bisect_left(BUCKETS, seconds)] += 1
        self.seconds += seconds
