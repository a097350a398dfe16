"""Each optional rule, played with it on and with it off."""

import pytest

from dropleaf import Refusal

on_and_off = pytest.mark.parametrize("on", [True, False])


def allowed(action):
    try:
        action()
    except Refusal:
        return False
    return True


@on_and_off
def test_aimed_blows(bout, on):
    bout.switch("aimed_blows", on)
    hero, foe = bout.hero("club"), bout.foe()
    if on:
        assert bout.chance(hero, foe, aim="head") == 20 - 50
    else:
        with pytest.raises(Refusal, match='no option called "aim"'):
            bout.chance(hero, foe, aim="head")


@on_and_off
def test_criticals(bout, on):
    bout.switch("criticals", on)
    hero, foe = bout.hero("club"), bout.foe(hardiness=40)
    bout.strike(hero, foe, 3, 6, 60, 5)  # A save of 6 would stop anything else.
    assert (bout.htk(foe), "Stunned" in bout.tags(foe)) == ((22, True) if on else (40, False))


@on_and_off
def test_fumbles(bout, on):
    bout.switch("fumbles", on)
    hero, foe = bout.hero("club"), bout.foe()
    bout.attack(hero, foe, 97, 100, 2)
    assert (bout.verdicts[0], bout.htk(hero)) == (("Fumble", 14) if on else ("Miss", 20))


@on_and_off
def test_hit_locations(bout, on):
    bout.switch("hit_locations", on)
    hero, foe = bout.hero("sling"), bout.foe("kevlar_vest")
    bout.strike(hero, foe, 10, 90, *([80] if on else []), 3)  # The vest does not cover a leg.
    assert bout.htk(foe) == (16 if on else 20)


@on_and_off
def test_disarming(bout, on):
    bout.switch("disarming", on)
    hero, foe = bout.hero("rapier", skills={"light_swords": 5}), bout.foe("club")
    assert allowed(lambda: bout.strike(hero, foe, 2, 90, 4, disarm=True)) is on
    assert (bout.item(foe, "club")["equipped"], bout.htk(foe)) == (not on, 20)


@on_and_off
def test_armour_wear(bout, on):
    bout.switch("armour_wear", on)
    hero, foe = bout.hero("club"), bout.foe("motorcycle_helmet")
    for _ in range(2):
        bout.strike(hero, foe, 10, 90, 3)
    assert bout.htk(foe) == (20 - 1 - 7 if on else 20 - 1 - 1)


@on_and_off
def test_rebound(bout, on):
    bout.switch("rebound", on)
    hero, foe = bout.hero("club"), bout.foe("kevlar_vest")
    bout.strike(hero, foe, 10, 90, 3, weapon="punch")
    assert bout.htk(hero) == (20 - 3 - 2 if on else 20)
    bout.strike(hero, foe, 10, 90, 3, 50)
    assert ("Broken" in bout.gear_line(hero, "club")) is on


@on_and_off
def test_weapon_requirements(bout, on):
    bout.switch("weapon_requirements", on)
    weak, short, foe = bout.hero("long_bow", hardiness=14), bout.hero("claymore", height_in=59), bout.foe()
    assert allowed(lambda: bout.attack(weak, foe, 90)) is not on
    assert allowed(lambda: bout.attack(short, foe, 90)) is not on


@on_and_off
def test_ammunition(bout, on):
    bout.switch("ammunition", on)
    hero, foe = bout.hero("derringer_22"), bout.foe()
    bout.attack(hero, foe, 90)
    assert allowed(lambda: bout.attack(hero, foe, 90)) is not on


@on_and_off
def test_full_auto(bout, on):
    bout.switch("full_auto", on)
    hero, foe = bout.hero("uzi"), bout.foe(hardiness=50)
    assert allowed(lambda: bout.strike(hero, foe, 2, 10, 90, 1, 1, fire="burst")) is on
    assert bout.htk(foe) == (50 - 6 - 8 if on else 50)
    assert ("35 of 40" if on else "40 of 40") in bout.gear_line(hero, "uzi")


@on_and_off
def test_head_damage(bout, on):
    bout.switch("head_damage", on)
    hero, foe = bout.hero("mace", skills={"bludgeons": 9}), bout.foe()
    bout.strike(hero, foe, 10, 90, 8, 7, 3, 3, aim="head")
    assert ("Tremor" in bout.tags(foe)) is on


@on_and_off
def test_weapon_readying(bout, on):
    bout.switch("weapon_readying", on)
    hero, foe = bout.hero(spare=["club"]), bout.foe()
    bout.start(6, 4)
    bout.ann.do("item.equip", item=bout.item(hero, "club")["id"], value=True)
    assert ("Acting" in bout.tags(hero), "Acting" in bout.tags(foe)) == (not on, on)


def test_the_quick_preset_leaves_out_the_bookkeeping(bout):
    bout.gm.do("plugin.preset", preset="quick")
    active = bout.table.engine.rules.manifests
    assert "mystic.aimed_blows" in active
    assert not {"mystic.ammunition", "mystic.armour_wear", "mystic.fumbles"} & active.keys()
