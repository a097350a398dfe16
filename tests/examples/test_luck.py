import pytest

from plugins.examples.luck import plugin

pytestmark = pytest.mark.dropleaf("mystic", plugins=[plugin])


def fail(table, player, hero, **more):
    table.script(95)
    player.do("check.roll", character=hero, ability="intuition", **more)


def test_a_point_buys_a_second_roll_at_the_same_target_until_the_session_ends(table, gm, player, hero):
    fail(table, player, hero, modifier=-10)
    table.script(94)
    player.answer(answer="reroll")
    first, second = player.card["lines"]
    assert (second["roll"]["total"], second["breakdown"]["total"]) == (94, first["breakdown"]["total"])
    assert (player.widget(hero, "Luck")["value"], player.prompts) == (2, [])
    gm.do("experience.end_session")
    assert player.widget(hero, "Luck")["value"] == 3


def test_two_prompts_cannot_spend_one_point(table, gm, player, hero):
    gm.do("plugin.configure", plugin="luck", settings={"points": 1})
    fail(table, player, hero)
    fail(table, player, hero)
    player.answer(answer="reroll")
    player.answer(answer="reroll")
    assert len(player.card["lines"]) == 1


def test_a_blind_roll_is_not_given_away(table, player, hero):
    fail(table, player, hero, mode="blind")
    assert player.prompts == []
