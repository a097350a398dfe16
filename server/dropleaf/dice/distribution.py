"""Exact distributions in whole numbers, with a bound on the work spent on them."""

import decimal
import heapq
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import groupby
from operator import itemgetter

from dropleaf.dice import errors
from dropleaf.dice.errors import DiceError

MAX_VALUES = 100_000
# One unit is the work of combining one pair of small outcomes.
MAX_WORK = 2_000_000

# Larger integers can be chosen to share one hash, which would make a dict quadratic.
_HASHABLE_BITS = 60
_EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)

Outcome = tuple[int, int]


@dataclass(frozen=True)
class Distribution:
    """Outcomes are (numerator, weight), distinct and rising. Each is worth its numerator over `scale`."""

    outcomes: list[Outcome]
    scale: int = 1

    def __len__(self) -> int:
        return len(self.outcomes)

    @property
    def low(self) -> int:
        return self.outcomes[0][0]

    @property
    def high(self) -> int:
        return self.outcomes[-1][0]

    @property
    def bits(self) -> int:
        return max(-self.low, self.high, self.scale).bit_length()

    @cached_property
    def weight(self) -> int:
        return sum(map(itemgetter(1), self.outcomes))


def _pair_cost(bits: int, other_bits: int) -> int:
    """The work of multiplying or dividing two integers of these sizes and filing the result."""
    size = bits + other_bits
    return 1 if size <= _HASHABLE_BITS else 6 + size // 200 + bits * other_bits // 50_000


def _tally(outcomes: Iterable[Outcome], bits: int, scale: int) -> Distribution:
    if bits > _HASHABLE_BITS:
        groups = groupby(sorted(outcomes, key=itemgetter(0)), itemgetter(0))
        merged = [(value, sum(map(itemgetter(1), group))) for value, group in groups]
    else:
        weights: dict[int, int] = {}
        for value, weight in outcomes:
            if value in weights:
                weights[value] += weight
            elif len(weights) < MAX_VALUES:
                weights[value] = weight
            else:
                raise DiceError(errors.NO_ODDS)
        merged = sorted(weights.items(), key=itemgetter(0))
    return Distribution(merged, scale)


class Algebra:
    """Arithmetic on independent distributions. Each step is paid for before it is done."""

    def __init__(self) -> None:
        self._work = 0

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise DiceError(errors.NO_ODDS)

    def _accept(self, result: Distribution) -> Distribution:
        if len(result) > MAX_VALUES:
            raise DiceError(errors.NO_ODDS)
        self.spend(40 + 2 * len(result))
        return result

    def map(self, source: Distribution, change: Callable[[int], int], scale: int) -> Distribution:
        """Apply `change`, which makes no numerator longer, to every outcome."""
        self.spend(len(source) * (1 + _pair_cost(source.bits, source.scale.bit_length())))
        return self._accept(_tally(((change(value), weight) for value, weight in source.outcomes), source.bits, scale))

    def invert(self, source: Distribution) -> Distribution:
        if any(value == 0 for value, _ in source.outcomes):
            raise DiceError(errors.DIVISION_BY_ZERO)
        scale, bits = 1, source.bits
        for value, _ in source.outcomes:
            self.spend(3 * _pair_cost(scale.bit_length(), bits))
            scale = math.lcm(scale, value)
        self.spend(len(source) * _pair_cost(scale.bit_length(), bits))
        outcomes = sorted((scale // value * source.scale, weight) for value, weight in source.outcomes)
        return self._accept(Distribution(outcomes, scale))

    def product(self, factors: Sequence[Distribution]) -> Distribution:
        return reduce(self._multiply, factors)

    def sum(self, terms: Sequence[Distribution]) -> Distribution:
        # Smallest first is quickest. A sum has no fewer values than any part of it, so the limit is unaffected.
        queue = sorted((len(term), index, term) for index, term in enumerate(terms))
        while len(queue) > 1:
            (_, index, left), (_, _, right) = heapq.heappop(queue), heapq.heappop(queue)
            total = self._accept(self._add(*self._on_one_scale(left, right)))
            heapq.heappush(queue, (len(total), index, total))
        return queue[0][2]

    def extreme(self, left: Distribution, right: Distribution, highest: bool) -> Distribution:
        """The higher, or the lower, of two: an outcome wins against all that the other side has passed."""
        sides = self._on_one_scale(left, right)
        self.spend(6 * (len(left) + len(right)))
        events = [(value, side, weight) for side in (0, 1) for value, weight in sides[side].outcomes]
        passed = [0, 0]
        outcomes = []
        for value, side, weight in sorted(events, reverse=not highest):
            if passed[1 - side]:
                outcomes.append((value, weight * passed[1 - side]))
            passed[side] += weight
        return self._accept(_tally(outcomes, max(side.bits for side in sides), sides[0].scale))

    def _on_one_scale(self, left: Distribution, right: Distribution) -> tuple[Distribution, Distribution]:
        self.spend(_pair_cost(left.bits, right.bits))
        scale = math.lcm(left.scale, right.scale)
        return self._rescale(left, scale), self._rescale(right, scale)

    def _rescale(self, source: Distribution, scale: int) -> Distribution:
        factor = scale // source.scale
        if factor == 1:
            return source
        self.spend(len(source) * _pair_cost(source.bits, factor.bit_length()))
        return Distribution([(value * factor, weight) for value, weight in source.outcomes], scale)

    def _multiply(self, left: Distribution, right: Distribution) -> Distribution:
        self.spend(len(left) * len(right) * _pair_cost(left.bits, right.bits))
        pairs = ((a * b, p * q) for a, p in left.outcomes for b, q in right.outcomes)
        return self._accept(_tally(pairs, left.bits + right.bits, left.scale * right.scale))

    def _add(self, left: Distribution, right: Distribution) -> Distribution:
        bits = max(left.bits, right.bits) + 1
        pairwise_work = len(left) * len(right) * _pair_cost(bits, 0)
        if bits <= _HASHABLE_BITS and min(len(left), len(right)) > 8:
            step = math.gcd(*(value - side.low for side in (left, right) for value, _ in side.outcomes))
            slots = (left.high - left.low + right.high - right.low) // step + 1
            width = len(str(left.weight * right.weight))
            packed_work = slots * (4 + width // 3)
            if packed_work < pairwise_work:
                self.spend(packed_work)
                return _add_packed(left, right, step, slots, width)
        self.spend(pairwise_work)
        return _tally(((a + b, p * q) for a, p in left.outcomes for b, q in right.outcomes), bits, left.scale)


def _add_packed(left: Distribution, right: Distribution, step: int, slots: int, width: int) -> Distribution:
    """Convolve by writing each side's weights as one long number, which `decimal` multiplies in near-linear time."""

    def pack(side: Distribution) -> decimal.Decimal:
        cells = ["0" * width] * ((side.high - side.low) // step + 1)
        for value, weight in side.outcomes:
            cells[(value - side.low) // step] = str(weight).zfill(width)
        return decimal.Decimal("".join(cells))

    digits = str(_EXACT.multiply(pack(left), pack(right))).zfill(slots * width)
    weights = (int(digits[start : start + width]) for start in range(0, len(digits), width))
    low = left.low + right.low
    return Distribution([(low + slot * step, weight) for slot, weight in enumerate(weights) if weight], left.scale)
