"""The expected values in the case file are model-labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropleaf import Refusal
from dropleaf.cli.calc import calculate
from dropleaf_rules.percentile import book
from dropleaf_rules.percentile.character.skills import SKILLS

CASES = [json.loads(line) for line in Path(__file__).with_name("percentile.cases.jsonl").read_text().splitlines()]


def calc(name, **args):
    return calculate(book.calculators[f"percentile.{name}"], args)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["calc"])
def test_case(case):
    calculator = book.calculators[case["calc"]]
    if case.get("error"):
        with pytest.raises(Refusal):
            calculate(calculator, case["args"])
    else:
        assert calculate(calculator, case["args"]).items() >= case["expect"].items()


def test_every_calculator_has_a_case():
    assert {case["calc"] for case in CASES} == set(book.calculators)


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("initiative", {"action_a": 30, "action_b": 30, "feet_b": 31}),
        ("attack", {"kind": "melee", "skill": 50, "roll": 1, "action_number": 0}),
        ("attack", {"kind": "melee", "skill": 50, "roll": 1, "range": "nearby"}),
        ("defence", {"kind": "dodge", "skill": 50, "roll": 1, "wound": "dead"}),
        ("damage", {"might": 25}),
        ("damage", {"might": 25, "dice": [10]}),
        ("damage", {"might": 25, "dice": [4, 4]}),
        ("damage", {"might": 25, "dice": [6], "unarmed": True}),
        ("damage", {"might": 25, "dice": [3], "fixed": True}),
        ("hit", {"raw": 5, "stamina": 25, "location_roll": 1, "aimed_at": "tail", "locations": False}),
        ("fall", {"feet": 20, "dice": [1]}),
        ("fall", {"feet": 20, "surface": "breaking", "dice": [1, 2]}),
        ("poison", {"damage": 10, "duration": 3, "segment": 4}),
        ("creation", {"age": 9}),
        ("creation", {"age": 94, "very_ancient": 1}),
        ("creation", {"age": 20, "spend": {"melee": 51}}),
        ("creation", {"age": 20, "spend": {"magic": 1}}),
        ("creation", {"age": 20, "role": "pc", "spend": {"melee": 76}}),
        ("experience", {"skill": 51, "award": 3}),
        ("heal", {"stamina": 25, "damage": 50}),
        ("heal", {"stamina": 25, "damage": 5, "healer": "critical", "dice": [4]}),
    ],
)
def test_arguments_that_do_not_fit_are_refused(name, args):
    with pytest.raises(Refusal):
        calc(name, **args)


def test_the_action_penalty_doubles_except_for_the_off_hand():
    def penalties(kind):
        return [calc("attack", kind=kind, skill=50, roll=1, action_number=n)["action_penalty"] for n in range(1, 7)]

    assert penalties("melee") == [0, -10, -20, -40, -80, -160]
    assert penalties("offhand") == [0] * 6


def test_which_rolls_harm_a_shield():
    def harmful(material):
        terms = {"kind": "shield", "skill": 50, "material": material}
        return [roll for roll in range(1, 101) if calc("defence", roll=roll, **terms)["shield"] != "intact"]

    assert harmful("wood") == [11, 22, 33, 44, 55, 66, 77, 88, 99, 100]
    assert harmful("metal") == [22, 44, 66, 88, 100]


def test_the_wound_bands_follow_the_books_example():
    wounds = [calc("condition", stamina=25, damage=damage)["wound"] for damage in range(51)]
    assert wounds == ["unhurt"] + ["scratch"] * 3 + ["light"] * 10 + ["severe"] * 11 + ["dying"] * 25 + ["dead"]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(1, 100), st.integers(0, 220), st.integers(0, 120))
def test_more_damage_is_never_better(stamina, damage, temporary):
    less, more = (calc("condition", stamina=stamina, damage=damage + n, temporary=temporary) for n in (0, 1))
    assert more["penalty"] <= less["penalty"]
    assert more["unconscious"] >= less["unconscious"]
    assert (less["rounds_to_live"] > 0) == (less["wound"] == "dying")


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(1, 100), st.integers(1, 100))
def test_a_poisons_segments_add_up_to_its_damage(damage, duration):
    segments = [
        calc("poison", damage=damage, duration=duration, segment=n + 1)["this_segment"] for n in range(duration)
    ]
    assert (sum(segments), max(segments) - min(segments) <= 1) == (damage, True)


@pytest.mark.parametrize(
    ("age", "points", "change"),
    [(14, 25, -50), (15, 50, 0), (25, 75, -25), (45, 100, -50), (65, 150, -85), (95, 200, -135)],
)
def test_the_age_bands_come_to_the_books_totals(age, points, change):
    made = calc("creation", age=age)
    assert (made["points"], sum(made["package"])) == (points, points)
    assert sum(made[skill] for skill in SKILLS.rows) == 500 + change
