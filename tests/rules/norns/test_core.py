"""Checks, the stand-in fight, FREE, traits and skills that rise by use."""

import pytest

from dropleaf import DAY, Refusal
from tests.support.fights import play_random_fights


def strike(game, *faces):
    game.press(game.ada, "Attack", *faces, target=game.foe)


def be_struck(game, *faces):
    game.press(game.gm, "Attack", *faces, on=game.foe, target=game.hero, override=True)


def test_a_hit_is_damage_less_armour_and_a_defence_stops_it(warrior):
    strike(warrior, 40)
    warrior.answer(35, defence="defend")
    assert warrior.hp() == 11
    strike(warrior, 40)
    warrior.answer(36, 7, defence="defend")
    assert warrior.hp() == 6


def test_a_critical_ignores_worn_armour_and_only_a_critical_stops_it(warrior):
    strike(warrior, 4)
    warrior.answer(2, defence="defend")
    assert warrior.hp() == 11
    strike(warrior, 4)
    warrior.answer(3, 7, defence="defend")
    assert warrior.hp() == 4


def test_a_round_has_one_attack_and_one_defence_in_dex_order(warrior):
    warrior.gm.do("combat.start")
    with pytest.raises(Refusal, match=r"not .* turn"):
        warrior.press(warrior.gm, "Attack", on=warrior.foe, target=warrior.hero)
    strike(warrior, 90)
    with pytest.raises(Refusal, match="already acted"):
        strike(warrior)
    be_struck(warrior, 30)
    warrior.answer(10, defence="defend")
    be_struck(warrior, 30, 6)
    assert (warrior.gm.prompts, warrior.hp(warrior.hero)) == ([], 12)


def test_down_at_nothing_dead_at_minus_con_and_rest_heals_a_d3_a_day(warrior):
    warrior.edit(warrior.gm, "Hit points", 0, on=warrior.foe)
    assert "Down" in warrior.tags(warrior.foe)
    warrior.wait(2 * DAY, 3, 1)
    assert (warrior.hp(), "Down" in warrior.tags(warrior.foe)) == (4, False)
    warrior.edit(warrior.gm, "Hit points", -9, on=warrior.foe)
    assert "Dead" not in warrior.tags(warrior.foe)
    warrior.edit(warrior.gm, "Hit points", -10, on=warrior.foe)
    assert "Dead" in warrior.tags(warrior.foe)


def test_a_struggle_keeps_a_foes_characteristic_secret(warrior):
    args = {"character": warrior.hero, "against": warrior.foe}
    assert warrior.gm.preview("norns.struggle", **args)[0]["breakdown"]["total"] == 60
    assert warrior.ada.preview("norns.struggle", **args)[0]["breakdown"]["total"] == 55
    warrior.press(warrior.ada, "Struggle", 60, against=warrior.foe)
    assert warrior.ada.card["lines"][-1]["verdict"] == "Success"
    assert not warrior.ada.has_received("Their true")


def test_free_pays_for_masteries_magics_ties_and_quests_and_is_refunded(wizard):
    assert wizard.value("FREE") == 16
    wizard.edit(wizard.gm, "Melee rating", 105)
    wizard.press(wizard.gm, "Set runes and magics", associations=1, magics=["spirit", "rune", "sorcery"], runes=["air"])
    assert wizard.value("FREE") == 12
    wizard.press(wizard.gm, "Keep a heroquest", name="The ford")
    assert wizard.value("FREE") == 11
    wizard.press(wizard.ada, "Give up Heroquest: The ford")
    wizard.press(wizard.ada, "Give up Rune magic")
    wizard.press(wizard.ada, "Lower Melee to 95%")
    wizard.press(wizard.ada, "Give up Okeomancy", sure=True)
    assert wizard.value("FREE") == 15
    with pytest.raises(Refusal, match="Only the GM"):
        wizard.ada.do("norns.set_skill", character=wizard.hero, skill="lore", value=95)


def test_with_no_free_left_traits_lock_and_nothing_more_can_be_taken(warrior):
    warrior.press(warrior.gm, "Change a trait", ability="trait_not_valorous", value=20)
    assert warrior.value("Valorous / Cowardly") == "80 / 20"
    warrior.press(warrior.ada, "Roll a trait", 21, ability="trait_not_valorous")
    assert warrior.ada.card["lines"][-1]["verdict"] == "Failure"
    warrior.press(warrior.gm, "Set runes and magics", associations=5, runes=["fate"])
    assert "Bound to set patterns" in warrior.tags()
    for attempt in (
        lambda: warrior.gm.do("norns.set_trait", character=warrior.hero, ability="trait_just", value=1),
        lambda: warrior.press(warrior.gm, "Keep a heroquest", name="More"),
        lambda: warrior.press(warrior.gm, "Teach psionics", area="truth", skill=10),
        lambda: warrior.press(warrior.gm, "Set runes and magics", associations=5, runes=["fate", "luck"]),
        lambda: warrior.edit(warrior.gm, "Melee rating", 96),
    ):
        with pytest.raises(Refusal, match="FREE"):
            attempt()
    warrior.gm.do("plugin.disable", plugin="norns.free")
    warrior.edit(warrior.gm, "Melee rating", 96)
    assert "Bound" not in warrior.tags()


def test_a_beast_has_no_free_and_the_runes_are_listed(warrior):
    assert "FREE" not in str(warrior.gm.entities[warrior.table.sample("wolf")]["sheet"]).replace("1 FREE each", "")
    assert len(warrior.ada.preview("norns.runes")[0]["rows"]) == 19


def test_skills_that_were_used_rise_unless_free_is_lacking(wizard):
    wizard.edit(wizard.gm, "Lore rating", 94)
    wizard.press(wizard.gm, "Set runes and magics", associations=4, runes=["fate"])
    for ability in ("melee", "lore", "norns_tongue_fire"):
        wizard.ada.do("check.roll", character=wizard.hero, ability=ability)
    wizard.gm.do("check.roll", character=wizard.hero, ability="notice", mode="blind")
    assert wizard.value("Used this adventure") == "Melee, Lore, Pyromancy"
    wizard.table.script(35, 96, 6, 76, 4)
    wizard.gm.do("experience.end_session")
    assert [wizard.value(skill) for skill in ("Melee", "Lore", "Pyromancy")] == [35, 95, 79]


def test_each_switch_can_go_off_and_come_back(wizard):
    wizard.table.sample("psion")
    before = wizard.gm.entities[wizard.hero]["sheet"]
    switches = wizard.gm.entities["rules"]["plugins"]
    on = [key for key, switch in switches.items() if switch["on"]]
    assert {"checks", "combat", "magic", "inventory", "wealth", "creation", "experience", "norns.psionics"} <= {*on}
    for key in on:
        wizard.gm.do("plugin.disable", plugin=key)
        assert wizard.value("POW") == 17
        wizard.gm.do("plugin.enable", plugin=key)
        assert wizard.gm.entities[wizard.hero]["sheet"] == before


@pytest.mark.parametrize("seed", range(2))
def test_random_fights_keep_their_invariants(seed):
    assert play_random_fights("norns", seed, fights=3, moves=14)["combat.attack"]


@pytest.mark.parametrize(("size", "x", "y"), [(2, 4, 3), (2, 4, 4), (3, 4.5, 4.5), (6, 6, 3)])
def test_a_sword_reaches_the_edge_of_a_large_token(warrior, size, x, y):
    gm, scene = warrior.gm, warrior.gm.make("scene.create", name="Yard", columns=12, rows=12)
    gm.do("scene.show", scene=scene)
    own = gm.make("token.create", scene=scene, character=warrior.hero, x=1.5, y=2.5)
    foe = gm.make("token.create", scene=scene, character=warrior.foe, x=x, y=y)
    gm.do("token.update", token=foe, size=size)
    gm.do("combat.start")
    assert "out of reach" in str(gm.preview("combat.attack", attacker=warrior.hero, target=warrior.foe))
    gm.do("token.move", token=own, x=2.5, y=2.5)
    assert "out of reach" not in str(gm.preview("combat.attack", attacker=warrior.hero, target=warrior.foe))


def test_a_new_scene_is_in_metres_unless_the_gm_says_otherwise(warrior):
    for given in ({}, {"scale": 2}, {"unit": "ft"}):
        warrior.gm.do("scene.create", name="Yard", columns=4, rows=4, **given)
    assert [(each["scale"], each["unit"]) for each in warrior.gm.all("scene")] == [(1.5, "m"), (2, "m"), (5, "ft")]
