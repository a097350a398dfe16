"""Half points, wares sold in bundles, and traits with named grades."""

from pathlib import Path

import pytest

from dropleaf import Modifier, Plugin, Refusal, RuleTable
from dropleaf.testing import PlayTable
from dropleaf_plugins import advantages, creation, experience, inventory
from tests.support.village import PLUGINS

halves = Plugin("halves", title="Halves", description="Counts in halves.")


@halves.hook
def decide_scheme():
    return experience.Scheme(per=2)


@halves.hook
def collect_advances():
    yield experience.Advance("whistling", "Whistling", 3)


@halves.hook
def collect_budgets(build):
    yield creation.Budget("breath", "Breath", [Modifier(label="Left", amount=7 - 2 * build.number("might", 3))], per=2)


@halves.hook
def collect_wares():
    yield inventory.Ware("hoe", "Hoe", "Tools", price=100, stacks=True, bundle=12)


@halves.hook
def collect_trait_lists():
    yield RuleTable("trait", advantages.Trait, Path(__file__).with_name("graded_traits.toml")).rows


@pytest.fixture
def table():
    return PlayTable("village", plugins=[*PLUGINS, halves])


def test_whole_points_are_awarded_and_spent_in_halves(gm, ann, hero):
    gm.do("experience.award", characters=[hero], amount=2)
    ann.do("experience.spend", character=hero, advance="whistling")
    assert ann.widget(hero, "Experience to spend")["text"] == "0.5"
    with pytest.raises(Refusal, match=r"costs 1\.5 experience"):
        ann.do("experience.spend", character=hero, advance="whistling")


def test_a_budget_can_be_kept_in_halves(ann):
    draft = ann.make("character.create")
    assert ann.widget(draft, "Breath")["breakdown"].items() >= {"total": 1, "per": 2}.items()
    with pytest.raises(Refusal, match=r"overspent by 0\.5"):
        ann.do("creation.choose", character=draft, key="might", value=4)


def test_a_price_can_buy_a_bundle(gm, ann, hero):
    bought = ann.make("shop.buy", character=hero, ware="hoe", quantity=2)
    assert (ann.entities[bought]["quantity"], ann.widget(hero, "Money")["text"]) == (24, "$98")


def test_a_trait_is_shown_by_its_grade(gm, ann, hero):
    for _ in range(2):
        gm.do("trait.add", character=hero, trait="tall")
    assert ann.entities[hero]["sheet"]["traits"]["widgets"][0]["rows"][0]["title"] == "Tall (very)"
    gm.do("trait.add", character=hero, trait="strong")  # From the list beneath the table's.
    assert ann.widget(hero, "Might")["breakdown"]["total"] == 7
