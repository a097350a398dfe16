"""The expected values in the case file are model-labelled."""

import json
from pathlib import Path

import pytest

from dropleaf import Refusal
from dropleaf.cli.calc import calculate
from dropleaf_rules.mystic import root
from dropleaf_rules.mystic.character import RACES, SKILLS
from dropleaf_rules.mystic.traits.table import ADVANTAGES, DISADVANTAGES, book_traits

CASES = [json.loads(line) for line in Path(__file__).with_name("life.cases.jsonl").read_text().splitlines()]
STATS = dict.fromkeys(("appearance", "education", "hardiness", "intuition", "prowess", "wealth", "aptitude"), 10)
BUILD = {"points": 160, "race": "human", "stats": STATS}


def calc(name, args):
    return calculate(root.calculators[f"mystic.{name}"], args)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["calc"])
def test_case(case):
    name = case["calc"].removeprefix("mystic.")
    if case.get("error"):
        with pytest.raises(Refusal):
            calc(name, case["args"])
    else:
        assert calc(name, case["args"]).items() >= case["expect"].items()


@pytest.mark.parametrize(
    ("held", "points"),
    [
        (["government_agent", "former_agent_hunted_home", "former_agent_hunted_abroad"], 15 + 10 + 1),
        (["former_agent_recall_abroad"] * 3, 5 + 2 + 1),
        (["prejudice"] * 5, 3),
    ],
)
def test_repeated_disadvantages_score_less(held, points):
    assert calc("point_budget", BUILD | {"disadvantages": held})["disadvantage_points"] == points


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("construction_points", {"throws": [[1, 2, 3], []]}),
        ("construction_points", {"throws": []}),
        ("point_budget", BUILD | {"disadvantages": ["phobia"] * 6}),
        ("point_budget", BUILD | {"disadvantages": ["drug_addiction"]}),
        ("point_budget", BUILD | {"disadvantages": ["fame"]}),
        ("point_budget", BUILD | {"race": "were_ape", "advantages": ["fast_metabolism"]}),
        ("point_budget", BUILD | {"advantages": ["fame"], "disadvantages": ["witness_protection"]}),
        ("point_budget", BUILD | {"skill_ranks": [10, 1]}),
        ("stat_limits", {"race": "human", "superior": ["prowess"], "inferior": ["prowess"]}),
        ("stat_limits", {"race": "giant", "inferior": ["aptitude"] * 3}),
        ("life_table", {"table": "schooling", "roll": 5, "race": "giant"}),
        ("life_table", {"table": "luck", "roll": 5}),
        ("wealth", {"wealth": 10, "job": "full_time", "student": True}),
        ("job_hunt", {"roll": 5, "carried_bonus": 7}),
        ("xp_award", {"skill_levels": [True]}),
        ("xp_cost", {"kind": "new_skill"}),
        ("movement", {"pace": "sprint", "tracking": True}),
    ],
)
def test_refusals(name, args):
    with pytest.raises(Refusal):
        calc(name, args)


def test_the_tables_are_whole_and_name_only_what_exists():
    assert (len(RACES.rows), len(ADVANTAGES.rows), len(DISADVANTAGES.rows)) == (23, 42, 74)
    tags = {tag for skill in SKILLS.rows.values() for tag in skill.tags}
    sums = {"skill", "initiative", "soak", "capacity", "job_hunt", "job_review", "appearance", "by:appearance"}
    for trait in book_traits().values():
        assert set(trait.excludes) <= book_traits().keys()
        assert {*trait.bars, *trait.doubles} <= {*SKILLS.rows, *tags}
        assert {each.target for each in trait.effects} <= {*SKILLS.rows, *sums, *(f"skill:{tag}" for tag in tags)}
