"""The expected values in the case file are model-labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropleaf import Refusal, validate_roll
from dropleaf.cli.calc import calculate
from dropleaf_rules.norns import book
from dropleaf_rules.norns.chaos import formulas
from dropleaf_rules.norns.chaos.shapes import MOST_POINTS, Power, Shape
from dropleaf_rules.norns.chaos.tables import POWERS
from dropleaf_rules.norns.chaos.taints import without_a_d6
from dropleaf_rules.norns.chaos.wild import trim

CASES = [json.loads(line) for line in Path(__file__).with_name("chaos.cases.jsonl").read_text().splitlines()]
ATTEMPT = {"capacity": 120, "skill": 80, "dice": 4, "points": 120}


def calc(name, **args):
    return calculate(book.calculators[f"norns.{name}"], args)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["calc"])
def test_case(case):
    assert calculate(book.calculators[case["calc"]], case["args"]).items() >= case["expect"].items()


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("shape", ATTEMPT | {"points": 121}),
        ("shape", ATTEMPT | {"struggles_won": 5}),
        ("shape", ATTEMPT | {"struggles_won": 2, "shapings_made": 3}),
        ("chaos_effect", {"effect": "gravity", "points": 10}),
        ("chaos_sense", {"sense": "xray", "points": 14}),
        ("chaos_sense", {"sense": "sonar", "points": 10}),
    ],
)
def test_refused(name, args):
    with pytest.raises(Refusal):
        calc(name, **args)


def test_a_lost_struggle_leaves_nothing_and_an_unrolled_shaping_says_nothing():
    assert calc("shape", **ATTEMPT, struggles_won=3, shapings_made=3).items() >= {"willed": 0, "wild": 0}.items()
    assert calc("shape", **ATTEMPT) == {"max_points": 120, "chance": 80, "weeks": 4}


def test_a_projection_falls_off_by_bands():
    chances = [formulas.projection_chance(metres) for metres in (0, 3, 4, 15, 16, 21, 48, 49, 500)]
    assert chances == [100, 100, 90, 60, 55, 50, 5, 0, 0]


def test_the_largest_power_of_each_kind_can_be_rolled_and_described():
    for row in POWERS.rows.values():
        validate_roll(str(formulas.measure(row, MOST_POINTS)))
        assert len(formulas.acuity_in_words(row.id, MOST_POINTS, MOST_POINTS)) < 100


@pytest.mark.parametrize(
    ("dice", "less"), [("3d6", "2d6"), ("2d6+12", "1d6+12"), ("d6", "max(1, 0)"), ("2d8", "max(1, 2d8-1d6)")]
)
def test_a_taint_takes_a_die(dice, less):
    assert without_a_d6(dice) == less
    validate_roll(less)


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.tuples(st.integers(1, 90), st.integers(0, 20), st.booleans()), min_size=1, max_size=5), st.data())
def test_wild_points_always_come_off_the_design(parts, data):
    powers = [Power(effect="ward", points=points, extra=extra, deep=deep) for points, extra, deep in parts]
    shape = Shape(character="a", name="A", powers=powers)
    willed = data.draw(st.integers(0, shape.points))
    trim(shape, shape.points - willed)
    assert willed - 42 <= shape.points <= willed
