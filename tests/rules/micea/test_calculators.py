"""The expected values in the case file are model-labelled."""

import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropleaf import Refusal
from dropleaf.cli.calc import calculate
from dropleaf_rules.micea import book, tables

CASES = [json.loads(line) for line in Path(__file__).with_name("micea.cases.jsonl").read_text().splitlines()]
TENS = dict.fromkeys(tables.ATTRIBUTES.rows, 10)
BLOW = {"damage": 5, "location_roll": 10, "hp": 18, "max_hp": 18, "constitution": 10}
SWING = {"attack_level": 10, "attack_roll": 19, "weapon": "mace"}


def calc(name, **args):
    return calculate(book.calculators[f"micea.{name}"], args)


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
        ("attributes", TENS | {"size": 19}),
        ("attributes", TENS | {"race": "cat"}),
        ("advantages", {"advantages": [{"id": "strong_will", "value": 6}], "disadvantages": []}),
        ("advantages", {"advantages": [{"id": "alertness", "value": 0}], "disadvantages": []}),
        ("advantages", {"advantages": [{"id": "reputation", "value": 25}], "disadvantages": []}),
        ("advantages", {"advantages": [{"id": "bully", "value": 10}], "disadvantages": []}),
        ("advantages", {"advantages": [], "disadvantages": [{"id": "enemy", "value": 4}]}),
        ("advantages", {"advantages": [], "disadvantages": [{"id": "bully", "value": 10}] * 2}),
        ("trait", {"trait": "ardent", "dice": [1, 1, 1]}),
        ("trait", {"trait": "kind", "dice": [1, 1]}),
        ("skill_cost", {"difficulty": "easy", "stat": 10, "level": 7}),
        ("sorcery", {"willpower": 9, "intelligence": 9, "power": 12, "skill": 1, "spells": [3]}),
        ("cast", {"skill": 9, "roll": 20, "mana": 2, "power": 12, "dice": [1, 1]}),
        ("speed", {"base_speed": 2, "armour": ["buckler", "large_shield"]}),
        ("exchange", SWING | {"defence": "dodge"}),
        ("exchange", SWING | {"defence": "parry", "defence_roll": 1, "defence_weapon": "pistol"}),
        ("damage", {"damage_dice": 3, "weapon": "bola", "dice": [1]}),
        ("hit", BLOW | {"armour": [{"id": "buckler", "left": 21}]}),
        ("purchase", {"purse_quarters": 9999, "items": {"self_loading_pistol": 1}}),
        ("purchase", {"purse_quarters": 1, "items": {"rations": 1}}),
    ],
)
def test_arguments_that_do_not_fit_are_refused(name, args):
    with pytest.raises(Refusal):
        calc(name, **args)


def test_the_tables_are_whole_and_refer_only_to_what_exists():
    skills = tables.SKILLS.rows
    assert Counter(skill.group for skill in skills.values()) == {"Physical": 49, "Mental": 75, "Sorcerous": 6}
    assert sum(good.group == "Goods" for good in tables.GOODS.rows.values()) == 22
    assert len(tables.RACES.rows) == 11
    sides = {side.lower() for pair in tables.TRAITS.rows.values() for side in (pair.name, pair.opposite)}
    for race in tables.RACES.rows.values():
        assert race.language in skills
        assert {shift.split()[0] for shift in race.shifts} <= sides
    for weapon in tables.WEAPONS.rows.values():
        assert {*weapon.skills, *filter(None, (weapon.fastdraw, weapon.speedload))} <= skills.keys()
        assert weapon.ammunition in (None, *tables.GOODS.rows)
    assert all(table.rows for table in book.tables.values())


def test_a_trait_is_clamped_after_race_and_again_after_points():
    assert calc("trait", trait="valorous", dice=[6, 6, 6], race="nish", points=-1)["left"] == 17


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(0, 60), st.integers(1, 20), st.lists(st.sampled_from(list(tables.ARMOUR.rows.values()))), st.data())
def test_armour_loses_just_what_it_stops(damage, location_roll, pieces, data):
    suit = {piece.slot: piece for piece in pieces}.values()
    armour = [{"id": piece.id, "left": data.draw(st.integers(0, piece.max_damage))} for piece in suit]
    hit = calc("hit", **BLOW | {"damage": damage, "location_roll": location_roll}, armour=armour, shielded=True)
    assert sum(piece["left"] for piece in armour) - sum(hit["armour_left"]) == hit["absorbed"] == damage - hit["taken"]
    assert min([*hit["armour_left"], hit["taken"]]) >= 0
