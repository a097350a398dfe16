"""The expected values in the case file are model-labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropleaf import Refusal
from dropleaf.cli.calc import calculate
from dropleaf_rules.almeta import book, tables
from dropleaf_rules.almeta.character.derived import VALUES, Facts
from dropleaf_rules.almeta.talents.catalogue import LIKENESSES, talents

CASES = [json.loads(line) for line in Path(__file__).with_name("almeta.cases.jsonl").read_text().splitlines()]
SHARES = {"factor": 56, "station": 3, "characteristic": 12, "experience": 23, "expertise": 7, "wealth": 14}
FRAME = {"native_strength": 11, "native_stamina": 12, "height_factor": 60}
ROLLS = {"age_roll": 100, "station_roll": 100, "factor_roll": 2}


def calc(name, **args):
    return calculate(book.calculators[f"almeta.{name}"], args)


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
        ("native_ability", {"roll": 21, "modifier": 0}),
        ("maximum_abilities", {"budget_roll": 2, "natives": [9] * 7, "halves": [8] * 7}),
        ("maximum_abilities", {"budget_roll": 2, "natives": [9, 9], "halves": [3]}),
        ("background", ROLLS),
        ("initial_increases", SHARES | {"station": 5}),
        ("initial_increases", SHARES | {"factor": 55}),
        ("initial_increases", SHARES | {"start_at_maximum": True}),
        ("initial_increases", SHARES | {"characteristic": 0}),
        ("body", FRAME),
        ("body", FRAME | {"bmi": 20, "mass_factor": 50}),
        ("talent_table", {"table": "liability", "roll": 1}),
        ("talent_table", {"table": "talent", "roll": 21}),
        ("skill_level", {"el": 11, "base_max": 10, "rating": 3}),
        ("skill_cost", {"talent": "charisma", "learn": 30, "improve": 8}),
    ],
)
def test_arguments_that_do_not_fit_are_refused(name, args):
    with pytest.raises(Refusal):
        calc(name, **args)


def test_the_bonus_changes_at_the_top_of_each_band():
    tops = [5, 15, 30, 50, 75, 105, 140, 180, 225, 275, 330, 390, 455, 525, 600, 680, 765]
    assert calc("bonus", rating=0)["bonus"] == -1
    for bonus, top in enumerate(tops, -1):
        assert [calc("bonus", rating=top + over)["bonus"] for over in (0, 1)] == [bonus, bonus + 1]


def test_the_edges():
    assert calc("raise_characteristic", current=19, maximum=20, points=45) == {"current": 22, "points_left": 1}
    assert calc("native_ability", roll=2, modifier=-4, multiplier_roll=1) == {"native": 1, "maximum": 2}
    oldest = calc("background", **ROLLS, age_d10=10, start_at_maximum=True)
    assert [oldest[key] for key in ("age", "factor", "event_rolls", "event_modifier")] == [40, 69, 4, 15]
    assert calc("body", **FRAME, halved=True, mass_factor=55) == {"height_cm": 72, "mass_kg": 40, "move": 4}
    ones = dict.fromkeys(("intelligence", "will", "empathy", "eloquence", "constitution"), 1)
    shunned = calc("mental", **ones, charisma_rating=-5, appearance_bonus=3, rhetoric_el=2, survival_rating=-5)
    assert [shunned[key] for key in ("influence", "influence_minimum", "mdv", "casting")] == [0, 2, -1, 1]


def test_the_tables_are_whole_and_refer_only_to_what_exists():
    columns = {key: len(tables.ROLLS[key].from_roll) for key in ("combat", "other1", "other2", "other3")}
    assert columns == {"combat": 21, "other1": 25, "other2": 25, "other3": 25}
    rolled = {result for key in columns for result in tables.ROLLS[key].from_roll}
    assert rolled == {key for key, talent in talents().items() if talent.rolled}
    families = {skill.kin for skill in tables.SKILLS.rows.values()}
    assert {family for talent in talents().values() for family in talent.families} == families == set(LIKENESSES.rows)
    assert {weapon.skill for weapon in tables.WEAPONS.rows.values()} <= families
    assert len(tables.CHARACTERISTICS.rows) == 17
    assert all(table.rows for table in book.tables.values())


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 700), min_size=17, max_size=17), st.integers(-30, 30), st.integers(0, 9))
def test_every_breakdown_adds_up_to_its_value(scores, extra, level):
    currents = dict(zip(tables.CHARACTERISTICS.rows, scores, strict=True))
    facts = Facts(currents.__getitem__, lambda key: extra, cel=level, mel=level, mass=scores[-1])
    for key, formula in VALUES.items():
        assert sum(line.amount for line in facts.lines(key)) + extra == facts.value(key)
        assert formula.least is None or facts.value(key) >= formula.least
