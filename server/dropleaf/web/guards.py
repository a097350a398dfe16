"""The limits on what a seat sends: how often, and in what shape."""

import math
import time
from typing import Any

from dropleaf.engine.errors import Refusal, invalid

_LARGEST_INTEGER = 2**63 - 1


class RateLimiter:
    """A token bucket for each key. A rate of 0 is no limit."""

    def __init__(self, per_second: float, burst: int, complaint: str) -> None:
        self._rate = per_second
        self._burst = burst
        self._complaint = complaint
        self._buckets: dict[object, tuple[float, float]] = {}

    def take(self, key: object, count: int = 1) -> None:
        """With a count of 0, it only refuses a key that has run out."""
        if self._rate:
            if (tokens := self._tokens(key, now := time.monotonic())) < 1:
                raise Refusal(self._complaint, code="rate_limited")
            self._buckets[key] = tokens - count, now

    def forget_full(self) -> None:
        now = time.monotonic()
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if self._tokens(key, now) < self._burst}

    def _tokens(self, key: object, now: float) -> float:
        tokens, then = self._buckets.get(key, (self._burst, now))
        return min(self._burst, tokens + (now - then) * self._rate)


def check_shape(value: Any, nesting: int, depth: int = 1) -> None:
    """Refuses a dict or list that could not be stored or sent on as JSON."""
    if depth > nesting:
        raise Refusal(f"That message is nested too deep ({nesting} levels at most).", code="limit")
    for inner in (*value, *value.values()) if type(value) is dict else value:
        if (kind := type(inner)) is str:
            if not inner.isascii() and inner.encode(errors="ignore").decode() != inner:
                raise invalid("That text holds half of a character.")
        elif kind is dict or kind is list:
            check_shape(inner, nesting, depth + 1)
        elif kind is float and not math.isfinite(inner):
            raise invalid("Numbers must be finite.")
        elif kind is int and abs(inner) > _LARGEST_INTEGER:
            raise invalid("That number is too large.")
