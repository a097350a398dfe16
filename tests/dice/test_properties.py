import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest
from icepool import d

from dropleaf.dice import DiceError, ScriptedDice, SeededDice, odds, read_chat, roll, roll_inline

FRAGMENTS = [
    *'0126dDfFkxer!psh%()[]{}@#\\+-*/.,<>= \t\n"é²٣İ−×≥\x00',
    *("1d6", "2d6", "4dF", "[[", "]]", "@a", "@{a}", "min(", "abs(", "kh", "ro", "cs", "/r ", "/w ", "9" * 40),
]
MODIFIERS = ["ro", "ro>2", "min2", "max2", "kh", "kl2", "dh", "dl", ">2", ">2f1", "cs<=1", "cs1", "sd"]


def random_tokens(rng, depth):
    """A readable expression, cut wherever a space is allowed."""
    kind = rng.randrange(6) if depth else rng.randrange(2)
    if kind == 0:
        return [rng.choice(["1", "2", "0.5", "7", "4611686018427387904"[: rng.choice([1, 1, 19])]])]
    if kind == 1:
        return [f"{rng.randint(0, 3)}d{rng.choice('234f')}" + "".join(rng.sample(MODIFIERS, rng.randint(0, 2)))]
    left, right = random_tokens(rng, depth - 1), random_tokens(rng, depth - 1)
    if kind == 2:
        return [rng.choice(["floor", "ceil", "round", "abs", "-"]), "(", *left, "/", "2", ")", "[note]"]
    if kind == 3:
        return [rng.choice(["min", "max"]), "(", *left, ",", *right, ")"]
    return ["(", *left, rng.choice("+-*/"), *right, ")"]


class Fork(Exception):
    pass


class ForkingDice:
    def face(self, low, high):
        raise Fork(range(low, high + 1))


def every_total(expr):
    """Each total with its chance, by rolling every sequence of faces. None if there are too many."""
    totals, pending = Counter(), [((), Fraction(1))]
    for _ in range(1500):
        if not pending:
            return totals
        faces, chance = pending.pop()
        try:
            totals[roll(expr, ScriptedDice(faces, ForkingDice())).total] += chance
        except Fork as fork:
            pending += [((*faces, face), chance / len(fork.args[0])) for face in fork.args[0]]
    return None


def test_any_text_is_answered_or_refused():
    rng = random.Random(1)
    answered = 0
    for _ in range(6000):
        text = "".join(rng.choices(FRAGMENTS, k=rng.randint(0, 5)))
        text = rng.choice(["", "2d6", "[[1d4"]) + text
        variables = {"a": rng.choice([2, -0.5, "1d4", text])}
        with suppress(DiceError):
            read_chat(text)
        with suppress(DiceError):
            roll_inline(text + "]]", SeededDice(1), variables)
        with suppress(DiceError):
            assert 0 <= odds(text, 3, variables) <= 1
        with suppress(DiceError):
            answered += bool(roll(text, SeededDice(1), variables).parts)
    assert answered > 300


def test_spacing_and_case_never_change_a_total():
    def outcome(text):
        try:
            return roll(text, SeededDice(5)).total
        except DiceError as error:
            assert "Could not read" not in str(error)
            return str(error)

    rng = random.Random(2)
    for _ in range(500):
        tokens = random_tokens(rng, 3)
        spaced = "".join(token + rng.choice(["", " ", "\t", "\u00a0 "]) for token in tokens)
        assert outcome("".join(rng.choice([letter, letter.upper()]) for letter in spaced)) == outcome("".join(tokens))


def test_odds_equal_enumeration():
    rng = random.Random(3)
    compared = 0
    for _ in range(400):
        expr = "".join(random_tokens(rng, 2))
        try:
            totals = every_total(expr)
        except DiceError:
            with pytest.raises(DiceError):
                odds(expr, 0)
            continue
        if totals is None:
            continue
        compared += 1
        for target in [0, *(Fraction(rng.randint(-8, 40), 4) for _ in range(4))]:
            assert odds(expr, target) == sum(chance for total, chance in totals.items() if total >= target), expr
    assert compared > 250


@pytest.mark.parametrize(
    ("expr", "oracle"),
    [
        ("12d20-9d12", lambda: 12 @ d(20) - 9 @ d(12)),
        ("8d20*3+8d20*6", lambda: (8 @ d(20)) * 3 + (8 @ d(20)) * 6),
        ("10d20kh5", lambda: d(20).highest(10, 5)),
        ("7d12dh2dl2", lambda: d(12).middle(7, 3)),
        ("6d10ro<3kl4", lambda: d(10).reroll([1, 2, 3], depth=1).lowest(6, 4)),
        ("9d10r1r5", lambda: 9 @ d(10).reroll([1, 5], depth="inf")),
        ("20d10>8f1", lambda: 20 @ d(10).map(lambda face: (face >= 8) - (face == 1))),
        ("floor(3d20*2d8/d6)", lambda: (3 @ d(20)) * (2 @ d(8)) // d(6)),
    ],
)
def test_odds_equal_icepool(expr, oracle):
    die = oracle()
    outcomes = list(die.outcomes())
    for target in outcomes[:: len(outcomes) // 12]:
        assert odds(expr, target) == die.probability(">=", target)


@pytest.mark.parametrize(
    ("expr", "at_least", "chance"),
    [
        ("50d100", 4999, Fraction(51, 100**50)),
        ("10d100kh1", 100, 1 - Fraction(99, 100) ** 10),
        ("d100+d100*100+d10*10000", 110_100, Fraction(1, 100_000)),
        ("1d10/10", 0.1, 1),
        ("1d6", float("-inf"), 1),
        ("1d6", float("inf"), 0),
    ],
)
def test_odds_at_the_limits(expr, at_least, chance):
    assert odds(expr, at_least) == chance
