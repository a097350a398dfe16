"""The exact chance that a roll reaches a target."""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from dropleaf.dice import errors
from dropleaf.dice.arithmetic import check_total
from dropleaf.dice.chat import strip_command
from dropleaf.dice.distribution import Algebra, Distribution
from dropleaf.dice.errors import DiceError
from dropleaf.dice.modifiers import Modifiers
from dropleaf.dice.plan import Plan, Variables, plan
from dropleaf.dice.syntax import Attribute, Dice, Labelled, Node, Number, Operation

MAX_DICE = 50
MAX_SIDES = 100
MAX_KEEP_DICE = 10

_ROUNDINGS: dict[str, Callable[[int, int], int]] = {
    "floor": lambda scale, value: value // scale,
    "ceil": lambda scale, value: -(-value // scale),
    "round": lambda scale, value: (2 * value + scale) // (2 * scale),
}


def odds(expr: str, at_least: Fraction | int | float, variables: Variables | None = None) -> Fraction:
    """The chance that the total is `at_least` or more. A float counts as the decimal that it prints as."""
    totals = _Totals(plan(strip_command(expr), variables)).run()
    check_total(Fraction(totals.low, totals.scale))
    check_total(Fraction(totals.high, totals.scale))
    if isinstance(at_least, float):
        if math.isnan(at_least):
            raise DiceError("The total to reach must be a number.")
        if math.isinf(at_least):
            return Fraction(int(at_least < 0))
        at_least = Fraction(repr(at_least))
    target = math.ceil(at_least * totals.scale)
    return Fraction(sum(weight for value, weight in totals.outcomes if value >= target), totals.weight)


class _Totals:
    def __init__(self, checked: Plan) -> None:
        self._plan = checked
        self._algebra = Algebra()
        # The count and faces of each term, in the order in which the tree is walked.
        shapes = []
        for term in checked.terms:
            modifiers = term.dice.modifiers
            if term.holds_dice or term.count is None or term.faces is None or modifiers.explosion_kind:
                raise DiceError(errors.NO_ODDS)
            too_many = checked.known_dice > MAX_DICE or (modifiers.keeps and term.count > MAX_KEEP_DICE)
            if too_many or term.faces[1] > MAX_SIDES:
                raise DiceError(errors.NO_ODDS)
            shapes.append((term.count, term.faces))
        self._shapes = iter(shapes)

    def run(self) -> Distribution:
        return self._of(self._plan.expression.root)

    def _of(self, node: Node) -> Distribution:
        self._algebra.spend(20)
        match node:
            case Number():
                return Distribution([(node.value.numerator, 1)], node.value.denominator)
            case Attribute():
                return self._of(self._plan.attributes[node.name].root)
            case Labelled():
                return self._of(node.inner)
            case Operation():
                return self._operate(node.name, [self._of(operand) for operand in node.operands])
            case Dice():
                return self._term(*next(self._shapes), node.modifiers)

    def _operate(self, name: str, operands: list[Distribution]) -> Distribution:
        algebra, first = self._algebra, operands[0]
        match name:
            case "+":
                return algebra.sum(operands)
            case "*":
                return algebra.product(operands)
            case "min" | "max":
                return reduce(partial(algebra.extreme, highest=name == "max"), operands)
            case "invert":
                return algebra.invert(first)
            case "negate":
                return algebra.map(first, int.__neg__, first.scale)
            case "abs":
                return algebra.map(first, abs, first.scale)
            case _:
                return algebra.map(first, partial(_ROUNDINGS[name], first.scale), 1)

    def _term(self, count: int, faces: tuple[int, int], modifiers: Modifiers) -> Distribution:
        kept = modifiers.kept_ranks(count)
        if not kept:
            return Distribution([(0, 1)])
        self._algebra.spend(faces[1] * (10 + len(modifiers.rerolls)))
        die = [(modifiers.worth(modifiers.bounded(face)), weight) for face, weight in _face_weights(faces, modifiers)]
        if len(kept) < count:
            return self._kept_sum(die, count, kept)
        weights: Counter[int] = Counter()
        for worth, weight in die:
            weights[worth] += weight
        return self._algebra.sum([Distribution(sorted(weights.items()))] * count)

    def _kept_sum(self, die: list[tuple[int, int]], count: int, kept: range) -> Distribution:
        """Deal the dice out to the faces from the lowest up, so that each die's rank is known as it is dealt.

        `ways[n]` counts the ways to deal n dice. It is one long integer with `width` bits for each kept sum.
        """
        least = min(worth for worth, _ in die)
        slots = (max(worth for worth, _ in die) - least) * len(kept) + 1
        width = (sum(weight for _, weight in die) ** count).bit_length()
        self._algebra.spend(len(die) * count * count * (2 + slots * width // 8000))
        kept_among = [len(range(kept.start, min(kept.stop, dealt))) for dealt in range(count + 1)]
        ways = [1] + [0] * count
        for worth, weight in die:
            for dealt in range(count, 0, -1):
                for before in range(dealt):
                    choices = math.comb(dealt, before) * weight ** (dealt - before)
                    gain = (worth - least) * (kept_among[dealt] - kept_among[before])
                    ways[dealt] += (ways[before] * choices) << (gain * width)
        mask = (1 << width) - 1
        weights = ((ways[count] >> (slot * width)) & mask for slot in range(slots))
        return Distribution([(least * len(kept) + slot, weight) for slot, weight in enumerate(weights) if weight])


def _face_weights(faces: tuple[int, int], modifiers: Modifiers) -> list[tuple[int, int]]:
    """Each face that can stand after rerolls, rising, with its weight."""
    every = range(faces[0], faces[1] + 1)
    rerolled = {face for face in every if modifiers.is_rerolled(face, faces[0])}
    if modifiers.reroll_kind == "ro" and rerolled:
        return [(face, len(rerolled) + (0 if face in rerolled else len(every))) for face in every]
    return [(face, 1) for face in every if face not in rerolled]
