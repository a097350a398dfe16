"""Initiative, the choices of a round, ambushes and healing."""

import pytest

from dropleaf import DAY, HOUR, Refusal

ARM = 41


def press(seat, character, label, **values):
    button = next(each for each in seat.entities[character]["actions"] if each["label"] == label)
    seat.do(button["command"], **button["args"], **values)


def test_reach_counts_until_the_first_attack(duel):
    duel.hero = duel.table.sample("spearbearer", owner=duel.ada)
    duel.gm.do("combat.start", characters=[duel.hero, duel.foe])
    duel.next_round()
    assert duel.order() == [(duel.hero, 47), (duel.foe, 35)]
    duel.strike(100)
    duel.next_round()
    assert duel.order() == [(duel.hero, 37), (duel.foe, 35)]


def test_a_tie_goes_to_the_lower_roll(duel):
    duel.rate(duel.foe, action=45)
    duel.table.script(50, 50, 80, 20)
    duel.gm.do("combat.start")
    assert duel.order() == [(duel.foe, 45), (duel.hero, 45)]


@pytest.mark.parametrize(("action", "asked"), [(25, False), (26, True)])
def test_a_lead_of_twenty_bars_defence_against_the_first_attack(duel, action, asked):
    duel.rate(duel.foe, action=action)
    duel.gm.do("combat.start")
    duel.strike(1, ARM, 1)
    assert (bool(duel.gm.prompts), duel.hp(duel.foe)) == (asked, 35 if asked else 23)
    duel.strike(1)
    assert duel.gm.prompts


def test_closing_lets_the_slower_fighter_strike_first(duel):
    duel.rate(duel.hero, action=85)
    duel.rate(duel.foe, action=46)
    duel.gm.do("combat.start")
    press(duel.ada, duel.hero, "Close in", feet=35)
    press(duel.ada, duel.hero, "Close in", feet=5)
    assert duel.order() == [(duel.foe, 46), (duel.hero, 45)]
    assert "Acting" in duel.tags(duel.foe) - duel.tags(duel.hero)
    with pytest.raises(Refusal, match="only 85 ft"):
        press(duel.ada, duel.hero, "Close in", feet=46)


def test_moving_on_the_map_costs_initiative_and_has_a_limit(duel):
    scene = duel.gm.make("scene.create", name="Field", columns=20, rows=4)
    duel.gm.do("scene.show", scene=scene)
    duel.hero = duel.table.sample(owner=duel.ada, scene=scene, x=0.5, y=0.5)
    duel.foe = duel.table.sample("bandit", scene=scene, x=9.5, y=0.5)
    duel.gm.do("combat.start")
    token = duel.ada.all("token")[0]["id"]
    with pytest.raises(Refusal, match="can move 45 ft"):
        duel.ada.do("token.move", token=token, x=10.5, y=0.5)
    duel.gm.do("token.move", token=token, x=10.5, y=0.5)
    with pytest.raises(Refusal, match="can move 45 ft"):
        duel.strike()
    duel.ada.do("token.move", token=token, x=8.5, y=0.5)
    duel.strike(100)
    assert duel.order() == [(duel.foe, 35), (duel.hero, 5)]


def test_a_faster_fighter_waits_and_steps_in_after_a_miss(fight):
    press(fight.ada, fight.hero, "Wait")
    assert "Acting" in fight.tags(fight.foe)
    fight.be_struck(100)
    press(fight.ada, fight.hero, "Step in")
    fight.strike(1)
    assert fight.defences() == {"parry": 35, "dodge": 25}


def test_fighting_defensively_is_chosen_before_acting(fight):
    with pytest.raises(Refusal, match="6 steps at most"):
        press(fight.ada, fight.hero, "Fight defensively", steps=7)
    press(fight.ada, fight.hero, "Fight defensively", steps=2)
    assert (fight.target(), fight.target("unarmed")) == (40, 35)
    fight.be_struck(1)
    assert fight.defences() == {"parry": 80, "shield": 60, "dodge": 45}
    fight.answer(81, ARM, 3, defence="parry")
    assert fight.hp(fight.hero) == 45 - (3 + 4 - 2 - 2)
    with pytest.raises(Refusal, match="already"):
        fight.ada.do("percentile.fight_defensively", character=fight.hero, steps=0)


@pytest.mark.parametrize(
    ("faces", "surprised"), [((30,), "hero"), ((59, 26), "hero"), ((31, 25), None), ((60,), "foe")]
)
def test_an_ambush_costs_someone_the_first_round(duel, faces, surprised):
    duel.table.script(*faces)
    duel.gm.do("percentile.ambush", ambusher=duel.foe, victims=[duel.hero])
    duel.gm.do("combat.start")
    for who in ("hero", "foe"):
        assert ("Surprised" in duel.tags(getattr(duel, who))) == (who == surprised)
    assert not duel.ada.has_received("lays an ambush")
    duel.next_round()
    assert "Surprised" not in duel.tags(duel.hero) | duel.tags(duel.foe)


def test_wounds_heal_by_the_day_and_bruises_by_the_hour(duel):
    duel.gm.do("combat.harm", character=duel.hero, damage="12")
    duel.gm.do("combat.harm", character=duel.hero, damage="12", temporary=True)
    duel.gm.do("clock.advance", seconds=2 * HOUR)
    assert (duel.hp(duel.hero), duel.ada.widget(duel.hero, "Temporary damage")["value"]) == (33, 2)
    duel.gm.do("clock.advance", seconds=2 * DAY)
    assert duel.hp(duel.hero) == 43
    duel.gm.do("clock.advance", seconds=9 * DAY)
    assert duel.hp(duel.hero) == 45


@pytest.mark.parametrize(("faces", "hp"), [((3, 4, 5), 9), ((25, 4), 4), ((26,), 0)])
def test_a_healer_gets_one_try_a_day_and_can_end_dying(duel, faces, hp):
    duel.gm.do("combat.set_health", character=duel.foe, value=0)
    duel.table.script(*faces)
    press(duel.ada, duel.hero, "Treat", patient=duel.foe)
    assert (duel.hp(duel.foe), "Dying" in duel.tags(duel.foe)) == (hp, hp == 0)
    with pytest.raises(Refusal, match="less than a day"):
        press(duel.ada, duel.hero, "Treat", patient=duel.foe)
