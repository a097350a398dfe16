import pytest

from plugins.examples.head_shots import plugin

pytestmark = pytest.mark.dropleaf("mystic", plugins=[plugin])


def test_the_head_is_forty_and_the_breakdown_names_the_rule(gm, player, hero, foe):
    def aim(place):
        [figure, *_] = player.preview("combat.attack", attacker=hero, target=foe, options={"aim": place})
        lines = figure["breakdown"]["modifiers"]
        return [(line["amount"], line["source"]) for line in lines if line["id"] == "aim" and line["applied"]]

    assert aim("head") == [(-40, "Head shots")]
    assert aim("eye") == [(-80, "Aimed blows")]
    gm.do("plugin.disable", plugin="head_shots")
    assert aim("head") == [(-50, "Aimed blows")]
