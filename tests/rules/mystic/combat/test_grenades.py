import pytest

from dropleaf import Refusal

TRAINED = {"familiarity_grenade": 1}


def throw(bout, hero, ware, x, *dice):
    bout.script(*dice)
    spot = {"scene": bout.scene, "x": x + 0.5, "y": 5.5}
    bout.press(bout.ann, hero, "Throw a grenade", item=bout.item(hero, ware)["id"], spot=spot)


def test_a_grenade_catches_all_in_its_circle_and_gives_no_hidden_foe_away(bout):
    hero = bout.hero("frag", at=(0, 5), skills=TRAINED)
    edge, outside = bout.foe("flak_jacket", at=(10, 5)), bout.foe(at=(11, 5))
    lurker = bout.foe(at=(8, 6), hidden=True, name="Lurker")
    throw(bout, hero, "frag", 8, 30, 3, 3, 4)
    assert (bout.htk(edge), bout.htk(outside), bout.htk(lurker)) == (16, 20, 10)
    assert [(area["x"], area["radius"]) for area in bout.ann.all("area")] == [(8.5, 2)]
    assert not [line for line in bout.ann.card["lines"] if "omeone" in line["text"]]
    assert not bout.ann.has_received("Lurker")
    assert bout.item(hero, "frag") is None
    bout.wait(12)
    assert not bout.ann.all("area")


def test_a_miss_scatters(bout):
    hero, foe = bout.hero("frag", at=(0, 5), skills=TRAINED), bout.foe(at=(12, 5))
    throw(bout, hero, "frag", 8, 31, 10, 10, 3, 1, 1, 1)
    assert (bout.ann.all("area")[0]["x"], bout.htk(foe)) == (12.5, 17)


@pytest.mark.parametrize(("klutz", "htk"), [(50, 20), (75, 20), (76, 17)])
def test_a_klutz_may_go_off_in_the_hand(bout, klutz, htk):
    hero = bout.hero("frag", at=(0, 5), skills=TRAINED)
    throw(bout, hero, "frag", 8, 96, klutz, 1, 1, 1)
    assert (bout.htk(hero), "Ruined hand" in bout.tags(hero)) == (htk, htk < 20)


def test_a_throw_needs_familiarity_and_range(bout):
    novice, trained = bout.hero("frag", at=(0, 5)), bout.hero("frag", at=(0, 5), skills=TRAINED)
    with pytest.raises(Refusal, match="needs Familiarity"):
        throw(bout, novice, "frag", 8)
    with pytest.raises(Refusal, match="65 ft away, and Hero can throw 60 ft"):
        throw(bout, trained, "frag", 13)


def test_heat_is_a_separate_hit_and_gas_hampers_skills(bout):
    hero = bout.hero("white_phosphorus", "tear_gas", at=(0, 5), skills=TRAINED)
    foe = bout.foe("flak_jacket", at=(8, 5))
    throw(bout, hero, "white_phosphorus", 8, 1, 3, 3, 3, 8)
    assert bout.htk(foe) == 20 - 3 - 2
    throw(bout, hero, "tear_gas", 8, 1)
    assert bout.chance(foe, hero) == 20 - 4 - 25


def test_without_a_map_a_grenade_is_thrown_at_someone(bout):
    hero, foe = bout.hero("concussion", skills=TRAINED), bout.foe()
    bout.script(1, 2, 2)
    bout.press(bout.ann, hero, "Throw a grenade", item=bout.item(hero, "concussion")["id"], target=foe)
    bout.script(90, 3)
    bout.gm.answer()
    assert (bout.htk(foe), "Unconscious" in bout.tags(foe)) == (16, True)


def test_a_launcher_allows_no_save_and_needs_training(bout):
    foe = bout.foe(at=(30, 5))
    with pytest.raises(Refusal, match="untrained"):
        bout.attack(bout.hero("m16_launcher", "frag"), foe)
    hero = bout.hero("m16_launcher", "frag", at=(0, 5), skills={"military_support": 1})
    bout.attack(hero, foe, 2, 2, 2, 2)
    assert (bout.htk(foe), bout.gm.prompts, bout.item(hero, "frag")) == (14, [], None)


def test_a_charge_is_made_set_and_goes_off_on_the_clock(bout):
    hero = bout.hero("chemicals", "dynamite", at=(0, 5), skills={"demolitions": 3, "chemistry": 3})
    foe = bout.foe(at=(2, 5))
    bout.script(10, 10)
    bout.press(bout.ann, hero, "Make an explosive", charge="dynamite")
    bout.script(10)
    bout.press(bout.ann, hero, "Set a charge", item=bout.item(hero, "dynamite")["id"], quantity=2, rounds=2)
    bout.move(hero, 9, 5)
    bout.wait(6)
    assert bout.htk(foe) == 20
    bout.script(*[1] * 8)
    bout.wait(6)
    assert (bout.htk(foe), bout.htk(hero)) == (12, 20)
