import pytest

from dropleaf import HOUR, Refusal
from dropleaf_plugins.combat import combatant_of, find_condition


def has(play, condition, character=None):
    return play.true(lambda ctx, who: find_condition(ctx, who, condition), character) is not None


def worn_sling(play):
    sling = play.give()
    play.do("item.set_capacity", item=sling, value=3)
    return sling


def test_collect_action_objections(play):
    play("collect_treatments").fight()
    with pytest.raises(Refusal, match="no time for first aid"):
        play.do("combat.treat", healer=play.foe, patient=play.foe)


def test_collect_attack_objections(play):
    friend = play().table.sample(owner=play.player)
    with pytest.raises(Refusal, match="do not fight each other"):
        play.player.do("combat.attack", attacker=play.hero, target=friend)


def test_collect_attack_options(play):
    assert play().chance(options={"above": True}) == 4


def test_collect_care_objections(play):
    with pytest.raises(Refusal, match="Someone else"):
        play("collect_treatments").do("combat.treat", healer=play.hero, patient=play.hero)


def test_collect_condition_types(play):
    play().do("condition.add", character=play.hero, condition="dazed")
    assert play.chance() == 3


def test_collect_defences(play):
    play().attack(1, 2)
    play.gm.answer(defence="block")
    assert play.gm.card["lines"][-1]["verdict"] == "Stopped"


def test_collect_multipliers(play):
    play().harm(2, tags="fire")
    assert play.hits() == 8


def test_collect_questions(play):
    play().wound(3)
    assert [prompt["title"] for prompt in play.player.prompts] == ["Show mercy?"]


def test_collect_recoveries(play):
    play().harm(5)
    play.advance(2 * HOUR)
    assert play.hits() == 9


def test_collect_saves(play):
    play().harm(5)
    assert [prompt["text"] for prompt in play.player.prompts] == ["Keep your feet (Body)."]


def test_collect_treatments(play):
    play().do("combat.treat", healer=play.hero, patient=play.foe)
    assert play.gm.card["lines"][0]["text"] == "Bandage"


def test_collect_weapons(play):
    play("collect_wares").give(equipped=True)
    assert play.chance(weapon="sling") == 2


def test_decide_damage(play):
    play().wound(2, 3)
    assert play.hits(play.foe) == 1


def test_decide_distance_unit(play):
    *_, distance = play().player.preview("combat.attack", attacker=play.hero, target=play.foe, feet=10)
    assert distance["text"] == "3 m"


def test_decide_draw_check(play):
    sling = play("collect_wares", "decide_drawing").give()
    play.fight()
    play.script(1)
    play.do("combat.draw", item=sling, fast=True, override=True)
    assert play.gm.entities[sling]["equipped"]


def test_decide_drawing(play):
    sling = play("collect_wares").give()
    play.fight()
    with pytest.raises(Refusal, match="Use Draw"):
        play.player.do("item.equip", item=sling, value=True)


def test_decide_durability(play):
    worn_sling(play("collect_wares"))
    assert "3 of 20" in play.shown(play.hero)


def test_decide_farthest_move(play):
    token = play().place(play.hero)
    play.fight()
    play.do("combat.next")
    with pytest.raises(Refusal, match="can move 30 ft"):
        play.player.do("token.move", token=token, x=9.5, y=1.5)


def test_decide_health(play):
    play().harm(3)
    assert play.player.widget(play.hero, "Vigour")["value"] == 17


def test_decide_initiative(play):
    play().fight(17, 4)
    assert play.true(combatant_of).initiative.total == 17


def test_decide_late_turn(play):
    play().fight()
    play.do("combat.next")
    play.do("combat.next")
    assert (play.gm.entities["encounter"]["round"], play.true(combatant_of).phase) == (1, "acting")


def test_decide_location(play):
    play().wound(6)
    assert "Head" in [line.get("verdict") for line in play.gm.card["lines"]]


def test_decide_magazine(play):
    play("collect_wares", "collect_weapons").give(equipped=True)
    play.attack(6, weapon="sling")
    with pytest.raises(Refusal, match="Reload it first"):
        play.attack(weapon="sling")


def test_decide_may_wait(play):
    play().fight()
    play.do("combat.wait", character=play.foe)
    assert play.true(combatant_of).phase == "acting"


def test_decide_mending_price(play):
    sling = worn_sling(play("collect_wares", "decide_durability"))
    with pytest.raises(Refusal, match="costs 5 coins"):
        play.player.do("item.mend", item=sling)


def test_decide_missile(play):
    play("collect_wares", "collect_weapons").give(equipped=True)
    stones = play.give("stones", quantity=3)
    play.attack(6, weapon="sling")
    assert play.gm.entities[stones]["quantity"] == 2


def test_decide_round_seconds(play):
    play().fight()
    start = play.table.look().now
    play.do("combat.end")
    assert play.table.look().now == start + 10


def test_react_action(play):
    play("react_rest_broken").attack(6)
    assert "The rest starts again" in play.log


def test_react_condition_drains(play):
    play().do("condition.add", character=play.hero, condition="bleeding")
    play.script(1, 6)
    play.advance(30)
    assert play.hits() == 10


def test_react_condition_ended(play):
    play().do("condition.add", character=play.hero, condition="unconscious", rounds=1)
    play.advance(6)
    assert has(play, "stunned")


def test_react_condition_started(play):
    play().do("condition.add", character=play.hero, condition="surprised")
    assert "An ambush" in play.log


def test_react_fight_ended(play):
    play().harm(3)
    play.fight()
    play.do("combat.end")
    assert play.hits() == 10


def test_react_health_changed(play):
    play().harm(5)
    assert has(play, "bleeding")


def test_react_mended(play):
    sling = worn_sling(play("collect_wares", "decide_durability", "decide_mending_price"))
    play.do("item.mend", item=sling, free=True)
    assert play.gm.entities[sling]["detail"] == "Patched"


def test_react_rest_broken(play):
    play("react_action").attack(6)
    assert "The rest starts again" in play.log


def test_react_round_ended(play):
    play().fight()
    play.do("combat.next")
    play.do("combat.next")
    assert "runs for the watch" in play.log


def test_react_round_started(play):
    twin = play().table.sample("knight")
    fighters = [play.hero, twin]
    play.script(2, 5)
    play.do("combat.start", characters=fighters)
    assert [play.true(combatant_of, each).phase for each in fighters] == ["waiting", "acting"]


def test_react_save(play):
    play("collect_saves").harm(5)
    play.script(6)
    play.player.answer()
    assert has(play, "stunned")


def test_react_step(play):
    play().wound(1)
    assert play.hits(play.foe) == 4


def test_react_treated(play):
    play("collect_treatments").harm(3, play.foe)
    play.script(1)
    play.do("combat.treat", healer=play.hero, patient=play.foe)
    assert play.hits(play.foe) == 5


def test_react_turn_started(play):
    troll = play().table.sample("knight", name="Troll")
    play.harm(3, troll)
    play.do("combat.start")
    assert play.hits(troll) == 10
