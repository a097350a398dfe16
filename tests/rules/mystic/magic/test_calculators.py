"""The expected values in the case file are model-labelled."""

import json
from pathlib import Path

import pytest

from dropleaf import Refusal
from dropleaf.cli.calc import calculate
from dropleaf_rules.mystic.magic import plugin

CASES = [json.loads(line) for line in Path(__file__).with_name("magic.cases.jsonl").read_text().splitlines()]
CASTER = {"base_cost": 10, "intuition": 20, "aptitude": 20, "casting_rank": 5, "energy": 45, "roll": 20}


def calc(name, **args):
    return calculate(plugin.calculators[f"mystic.{name}"], args)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["calc"])
def test_case(case):
    if case.get("error"):
        with pytest.raises(Refusal):
            calculate(plugin.calculators[case["calc"]], case["args"])
    else:
        assert calculate(plugin.calculators[case["calc"]], case["args"]).items() >= case["expect"].items()


@pytest.mark.parametrize(
    ("args", "expect"),
    [
        ({"mode": "desperate_design", "modifier": 1, "roll": 36}, {"chance": 35, "outcome": "klutz"}),
        ({"mode": "desperate_design", "energy": 4}, {"outcome": "klutz", "energy": 0, "experience": 4}),
        ({"mode": "desperate_design", "aptitude": 9, "roll": 1}, {"outcome": "klutz"}),
        ({"mode": "desperate_variant", "rush": 2}, {"chance": 30, "rounds": 8}),
        ({"blind": True, "range": "short", "distance_ft": 31, "roll": 1}, {"chance": 50, "outcome": "fail"}),
        ({"blind": True, "range": "sight", "distance_ft": 9000}, {"cost": 35, "outcome": "success"}),
        ({"tools": 3, "casting_rank": 10}, {"cost": 1, "rounds": 13, "chance": 120, "save_modifier": -10}),
        ({"mode": "token", "armour_penalty": 4, "tradition": 3}, {"rounds": 600, "chance": 22}),
    ],
)
def test_casting(args, expect):
    assert calc("cast", **CASTER | args).items() >= expect.items()


@pytest.mark.parametrize(
    "args",
    [
        {"rush": 10},
        {"rush": 1, "mode": "hang"},
        {"rush": 1, "mode": "desperate_design"},
        {"blind": True, "mode": "token"},
        {"tools": 1, "mode": "token"},
        {"distance_ft": 1},
        {"energy": 9},
        {"aptitude": 0},
        {"tradition": 4},
    ],
)
def test_a_casting_that_cannot_be_is_refused(args):
    with pytest.raises(Refusal):
        calc("cast", **CASTER | args)


def test_every_edge_of_the_lesson_table():
    def hours(base, q):
        return (
            calc("spell_study", method="teacher", base_cost=base, teacher=[q, 0, 0], student=[0, 0, 0])["minutes"] / 60
        )

    assert [hours(1, q) for q in (10, 11, 25, 26, 75, 76, 125, 126, 151)] == [6, 5, 5, 4, 3, 2, 1, 0.5, 0.5]
    assert [hours(base, 10) for base in (1, 2, 3, 4, 5, 6, 10, 11, 30, 31)] == [6, 7, 7, 8, 8, 9, 9, 10, 13, 14]
