"""Seeing and being seen: invisibility, light, and the GM's word on line of sight."""

import pytest

from dropleaf import HOUR, Refusal


def tokens(seat):
    return {token["name"] for token in seat.all("token")}


def test_the_invisible_are_hidden_until_the_spell_ends_and_again_when_it_is_renewed(coven):
    coven.place(mage=0, fencer=1, foe=2)
    coven.teach("invisibility")
    coven.cast("invisibility", duration="minute", dice=[1])
    assert (tokens(coven.ada), tokens(coven.ben)) == ({"Mage", "Fencer", "Duellist"}, {"Fencer", "Duellist"})
    with pytest.raises(Refusal):
        coven.ben.do("combat.attack", attacker=coven.fencer, target=coven.mage)
    coven.wait(60)
    assert "Mage" in tokens(coven.ben)
    coven.ada.answer(answer="renew")
    assert "Mage" not in tokens(coven.ben)
    coven.gm.do("magic.end_effect", effect=coven.gm.all("magic_effect")[0]["id"])
    assert "Mage" in tokens(coven.ben)


def test_foes_pass_over_an_invisible_hero(coven):
    coven.place(mage=0, foe=1, fencer=2)
    coven.teach("invisibility")
    coven.cast("invisibility", duration="hour", dice=[1])
    coven.table.script(95)
    coven.gm.do("combat.group_attack", attackers=[coven.foe])
    assert coven.gm.card["title"] == "Duellist attacks Fencer"


def test_the_end_of_invisibility_does_not_uncover_one_that_the_gm_hid(coven):
    lurker = coven.table.sample("technomage", hidden=True, name="Lurker")
    coven.teach("invisibility", who=lurker)
    coven.table.script(1)
    coven.gm.do("magic.cast", **coven.terms("invisibility") | {"character": lurker})
    assert coven.gm.all("magic_effect")
    coven.gm.do("clock.advance", seconds=HOUR, unattended=True)
    assert not coven.gm.all("magic_effect")
    assert not coven.ben.has_received("Lurker")


def test_light_shows_a_foe_in_the_dark_for_as_long_as_it_lasts(coven):
    scene = coven.place(mage=0, fencer=1, foe=5)
    coven.gm.do("scene.update", scene=scene, vision=True, dark=True)
    assert "Duellist" not in tokens(coven.ben)
    coven.cast("light", duration="minute", dice=[1])
    assert "Duellist" in tokens(coven.ben)
    coven.wait(60)
    assert "Duellist" not in tokens(coven.ben)


@pytest.mark.parametrize(
    ("answer", "blind_casting", "chance"), [("yes", True, 75), ("no", True, 55), ("no", False, None)]
)
def test_the_gm_can_rule_on_line_of_sight(coven, answer, blind_casting, chance):
    coven.gm.do("plugin.configure", plugin="combat", settings={"gm_confirms": True})
    if not blind_casting:
        coven.switch("mystic.blind_casting", False)
    coven.cast("hex", [coven.foe], range="short")
    assert (coven.ada.prompts, coven.energy()) == ([], 35)
    coven.answer(coven.gm, 90, answer=answer)
    rolls = [line["breakdown"]["total"] for line in coven.ada.card["lines"] if "roll" in line]
    assert (rolls, coven.energy()) == (([chance], 31) if chance else ([], 35))
