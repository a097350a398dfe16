import pytest

from dropleaf import DAY, Refusal
from plugins.examples.pocket import plugins

pytestmark = pytest.mark.dropleaf("pocket", plugins=plugins)


def test_a_blow_gets_past_a_dodge_and_heals_with_time(table, gm, player, hero, foe):
    gm.do("combat.start")
    gm.do("combat.next")
    table.script(4, 6, 5)
    player.do("combat.attack", attacker=hero, target=foe)
    gm.answer(defence="dodge")
    assert gm.widget(foe, "Hits")["value"] == 1
    gm.do("combat.end")
    table.advance(2 * DAY)
    assert gm.widget(foe, "Hits")["value"] == 3


def test_a_player_builds_a_character_within_the_budget(gm, player):
    mine = player.make("character.create", name="Wren")
    player.do("creation.choose", character=mine, key="body", value=5)
    with pytest.raises(Refusal, match="Points"):
        player.do("creation.choose", character=mine, key="wits", value=4)
    player.do("creation.finish", character=mine)
    gm.do("character.approve", character=mine)
    assert player.widget(mine, "Hits")["max"] == 15


def test_a_random_character_spends_every_point(gm):
    stranger = gm.make("creation.random")
    assert sum(gm.widget(stranger, stat)["breakdown"]["total"] for stat in ("Body", "Wits", "Heart")) == 9
