import json
from collections import Counter
from pathlib import Path

import pytest

from dropleaf import Refusal
from dropleaf.cli.calc import calculate
from dropleaf.tabletop import load_catalog
from dropleaf_rules.mystic.combat.weapons import ARMOUR, CHARGES, WEAPONS

CASES = [json.loads(line) for line in Path(__file__).with_name("combat.cases.jsonl").read_text().splitlines()]
CALCULATORS = load_catalog(None).calculators


def calc(name, /, **args):
    return calculate(CALCULATORS[f"mystic.{name}"], args)


@pytest.mark.parametrize("case", CASES, ids=[case["calc"] for case in CASES])
def test_model_labelled_case(case):
    if case.get("error"):
        with pytest.raises(Refusal):
            calculate(CALCULATORS[case["calc"]], case["args"])
    else:
        result = calculate(CALCULATORS[case["calc"]], case["args"])
        assert {key: result[key] for key in case["expect"]} == case["expect"]


def test_the_tables_are_whole():
    assert Counter(row.kind for row in WEAPONS.rows.values()) == {"melee": 59, "missile": 20, "firearm": 50}
    assert len(ARMOUR.rows) == 17
    assert Counter(row.grenade for row in CHARGES.rows.values()) == {True: 8, False: 6}


@pytest.mark.parametrize(("feet", "penalty"), [(0, 0), (90, 0), (91, 25), (120, 25), (121, 50), (720, 75)])
def test_a_missile_loses_25_for_each_class_too_far(feet, penalty):
    assert calc("attack", weapon="short_bow", prowess=10, rank=0, roll=50, distance_ft=feet)["range_penalty"] == penalty


@pytest.mark.parametrize(
    ("args", "guard", "parry"),
    [
        ({"weapon": "rapier", "against": "bastard_sword"}, 0, 0),
        ({"weapon": "rapier", "against": "bastard_sword", "paired": True, "rank": 10}, 8, 0),
        ({"weapon": "rapier", "against": "punch", "rank": 12}, 10, 0),
        ({"weapon": "rapier", "against": "katana", "rank": 12}, 5, 10),
        ({"weapon": "rapier", "against": "sling", "rank": 12, "paired": True}, 0, 0),
        ({"weapon": "pike", "against": "sling", "rank": 10}, -2, 0),
        ({"weapon": "lance", "against": "club", "mounted": True}, 0, 0),
        ({"weapon": "quarterstaff", "against": "spear", "attacker_mounted": True, "rank": 3}, 0, 3),
    ],
)
def test_guard_and_parry(args, guard, parry):
    result = calc("defence", prowess=10, roll=50, **args)
    assert (result["guard"], result["parry"]) == (guard, parry)


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("attack", {"weapon": "short_bow", "prowess": 10, "rank": 0, "roll": 50}),
        ("attack", {"weapon": "short_bow", "prowess": 10, "rank": 0, "roll": 50, "distance_ft": 721}),
        ("attack", {"weapon": "staff_sling_shot", "prowess": 10, "rank": 0, "roll": 50, "distance_ft": 30}),
        ("attack", {"weapon": "rapier", "prowess": 10, "rank": 0, "roll": 50, "height_in": 47}),
        ("attack", {"weapon": "rapier", "prowess": 10, "rank": 0, "roll": 101}),
        ("defence", {"against": "club", "prowess": 10, "roll": 50, "weapon": "sabre", "paired": True}),
        ("burst", {"weapon": "uzi", "loaded": 41, "roll": 1}),
        ("burst", {"weapon": "uzi", "loaded": 4, "empty_clip": True, "split": [2, 2]}),
        ("critical", {"roll": 30, "hardiness": 10, "save_roll": 90, "dice": [1, 2]}),
        ("weapon_damage", {"weapon": "m16_launcher", "dice": []}),
        ("heal", {"htk": -10, "max_htk": 10}),
        ("blast", {"charge": "frag", "dice": [1] * 6, "distance_ft": 0, "quantity": 2}),
    ],
)
def test_refusals(name, args):
    with pytest.raises(Refusal):
        calc(name, **args)
