"""The expected values in the case file are model-labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropleaf import Refusal
from dropleaf.cli.calc import calculate
from dropleaf_rules.norns import book

CASES = [json.loads(line) for line in Path(__file__).with_name("norns.cases.jsonl").read_text().splitlines()]


def calc(name, **args):
    return calculate(book.calculators[f"norns.{name}"], args)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["calc"])
def test_case(case):
    calculator = book.calculators[case["calc"]]
    if case.get("error"):
        with pytest.raises(Refusal):
            calculate(calculator, case["args"])
    else:
        assert calculate(calculator, case["args"]).items() >= case["expect"].items()


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("free", {"associations": 5, "magic_types": 2}),
        ("spell", {"mode": "feel"}),
        ("spell", {"mode": "overt", "form": "shaping", "size": 2, "volumes": 2}),
        ("spell", {"mode": "overt", "material": "wet"}),
        ("cast", {"skill": 50, "difficulty": 12, "roll": 1}),
        ("cast", {"skill": 100, "difficulty": 25, "roll": 1, "extra_sr": -1}),
        ("quell", {"element": "fire", "target_element": "dark", "target_difficulty": 10, "difficulty": 65}),
        ("quell", {"element": "fire", "target_element": "dark", "target_difficulty": 10, "difficulty": 72}),
        ("shield", {"skill": 55, "power": 10, "will_spent": 0, "shield": 0, "roll": 1}),
        ("check", {"value": 0, "against": 3, "roll": 1}),
        ("attack", {"skill": 50, "roll": 1, "damage_roll": 1, "defense_roll": 101}),
    ],
)
def test_refused(name, args):
    with pytest.raises(Refusal):
        calc(name, **args)


@pytest.mark.parametrize(
    ("name", "args", "expected"),
    [
        ("free", {"associations": 9, "heroquests": 1}, {"start": 1, "frozen": True}),
        ("spell", {"mode": "overt", "form": "counter", "size": 9}, {"difficulty": 110, "fragments": 11}),
        ("spell", {"mode": "substance", "material": "metal"}, {"difficulty": 70}),
        ("cast", {"skill": 200, "difficulty": 25, "roll": 96}, {"sr": 1, "success": False, "mp_spent": 1}),
        ("shield", {"skill": 99, "power": 20, "will_spent": 0, "shield": 5, "roll": 97}, {"shield": 4}),
        ("check", {"value": 300, "roll": 100}, {"fumble": True, "margin": 0}),
        ("attack", {"skill": 60, "roll": 3, "damage_roll": 7, "armor": 6, "magic_armor": 2}, {"damage": 5}),
    ],
)
def test_edges(name, args, expected):
    assert calc(name, **args).items() >= expected.items()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 10**7))
def test_a_range_takes_the_first_step_that_covers_it(centimetres):
    ladder = [20, *(100 * 2**step for step in range(30))]
    first = next(step for step, most in enumerate(ladder) if centimetres <= most)
    assert calc("psionic", skill=50, roll=1, range_cm=centimetres)["range_steps"] == first
