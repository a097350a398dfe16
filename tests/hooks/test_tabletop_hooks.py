import pytest

from dropleaf import DAY, Bout, Character, Refusal
from dropleaf.dice import SeededDice
from dropleaf.tabletop.bouts import decide_bout


def test_collect_actions(play):
    hero = play().hero
    flip = {each["label"]: each for each in play.player.entities[hero]["actions"]}["Flip a coin"]
    play.player.do(flip["command"], **flip["args"])
    assert "1d2" in play.log


def test_collect_attributes(play):
    play().player.do("chat.send", text="/roll 1d1+@fate", character=play.hero)
    assert list(play.player.messages.values())[-1]["roll"]["total"] == 3


def test_collect_digest(play):
    play().table.sample(owner=play.player)
    play.advance(2 * DAY)
    assert {"type": "figure", "label": "Meals eaten", "text": "6"} in play.player.card["widgets"]


def test_collect_facts(play):
    play().do("house_rule.save", name="Dark", target="attack", amount=-1, conditions={"a": {"fact": "night"}})
    by_day = play.chance()
    play.advance(DAY * 3 // 4)
    assert (by_day, play.chance()) == (4, 3)


def test_collect_modifiers(play):
    assert (play().chance(), play.check("body")["breakdown"]["total"]) == (5, 4)


def test_collect_move_objections(play):
    token = play().place(play.hero)
    with pytest.raises(Refusal, match="over the edge"):
        play.player.do("token.move", token=token, x=9.5, y=1.5)


def test_collect_panels(play):
    assert play().player.entities["panels"]["sections"]["weather"]["tab"] == "World"


def test_collect_presets(play):
    play(ruleset="mystic").do("plugin.preset", preset="gritty")
    assert not play.table.look().is_on("mystic.fumbles")


def test_collect_senses(play):
    play().do("scene.update", scene=play.scene, vision=True, dark=True)
    play.place(play.hero)
    assert play.place(play.foe, 5.5) in play.player.entities


def test_collect_sheet(play):
    assert play().player.widget(play.hero, "Initial")["text"] == "K"


def test_collect_stats(play):
    strong = {"fact": "stat:brawn", "test": "at_least", "number": 12}
    play().do("house_rule.save", name="Strong", target="attack", amount=1, conditions={"a": strong})
    assert play.chance() == 5


def test_collect_status(play):
    hero = play().hero
    assert "Hero" in [each.get("text") for each in play.player.entities[hero]["status"]]


def test_collect_targets(play):
    play().do("modifier.add", character=play.hero, label="Keen", target="sword", amount=1)
    assert "Rolls with a sword" in play.shown(play.hero)


def test_decide_bout(play):
    ids = [play().hero, play.table.sample(), play.foe]
    ctx = play.table.look()
    ctx.run.dice, ctx.run.unattended = SeededDice(0), True
    *side, foe = (ctx.get(Character, key) for key in ids)
    assert decide_bout(ctx, Bout(side, [foe])).tactics == "The larger side wins."


def test_decide_scene_unit(play):
    scene = play().scene
    assert play.gm.entities[scene]["unit"] == "m"


def test_decide_sheet(play):
    lost = play().table.sample(name="Amnesiac")
    assert list(play.gm.entities[lost]["sheet"]) == ["amnesia"]


def test_react_character_created(play):
    play().do("character.duplicate", character=play.foe)
    assert [each["hidden"] for each in play.gm.all("character")] == [False, True]


def test_react_character_ready(play):
    play().table.sample("knight")
    assert "Knight joins the story" in play.log


def test_react_deleted(play):
    play().do("character.delete", character=play.hero)
    assert "one fewer" in play.log


def test_react_scene_resized(play):
    play().do("scene.update", scene=play.scene, columns=5)
    assert "Cliff now has 50 cells" in play.log


def test_react_seat_revoked(play):
    play().do("seat.revoke", seat=play.player.id)
    assert "Farewell, Ann" in play.log


def test_react_switched(play):
    play().do("plugin.enable", plugin="real_dice")
    assert "where all can see" in play.log


def test_react_table_created(play):
    assert play().table.look().calendar.in_words(0) == "31 August 1888"


def test_react_token_moved(play):
    play().do("token.move", token=play.place(play.hero), x=3.5, y=3.5)
    assert "steps on the trapdoor" in play.log
