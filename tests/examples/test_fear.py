import pytest

from dropleaf import HOUR
from plugins.examples.fear import plugins

pytestmark = pytest.mark.dropleaf("mystic", plugins=plugins)


def frighten(table, character, *faces):
    for face in faces:
        table.script(face)
        table.gm.do("fear.frighten", character=character)


def test_a_failed_roll_spoils_the_aim_for_an_hour(table, player, hero, foe):
    def chance():
        return player.preview("combat.attack", attacker=hero, target=foe)[0]["breakdown"]["total"]

    calm = chance()
    frighten(table, hero, 1, 95)
    assert (player.widget(hero, "Fear")["value"], chance()) == (1, calm - 10)
    table.advance(HOUR)
    assert chance() == calm


def test_three_frights_make_a_panic(table, player, hero):
    frighten(table, hero, 95, 95, 95)
    assert "frozen with fear for 1 round" in player.card["lines"][-1]["text"]


def test_with_no_game_to_name_a_roll_every_fright_tells(gm, player, hero):
    gm.do("plugin.disable", plugin="fear.mystic")
    gm.do("fear.frighten", character=hero)
    assert [line["text"] for line in player.card["lines"]] == ["Fear 1 of 3"]
