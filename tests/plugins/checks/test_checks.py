import pytest

from dropleaf import Plugin, Refusal
from tests.support.brawl import Brawl

LUCK = Plugin("luck", title="Luck", description="A failure is thrown again, and a 1 is a critical.")


@LUCK.hook
def decide_second_try(result):
    return None if result.passed else "Luck"


@LUCK.hook
def decide_grade(result):
    return "critical" if result.face == 1 else None


def test_the_preview_and_the_roll_agree(game):
    hero = game.add("Hero", game.ann)
    attempt = {"character": hero, "ability": "grit", "modifier": 2}
    breakdown, chance = game.ann.preview("check.roll", **attempt)
    assert (breakdown["breakdown"]["total"], chance["text"]) == (12, "60%")
    for face, verdict in ((12, "Success"), (13, "Failure")):
        game.script(face)
        game.ann.do("check.roll", **attempt)
        assert game.bo.card["lines"][0]["verdict"] == verdict


def test_an_open_modifier_can_be_unticked_and_a_secret_one_decides_unseen(game):
    hero = game.add("Hero", game.ann)
    game.gm.do("modifier.add", character=hero, label="Mud", target="grit", amount=-3)
    game.gm.do("modifier.add", character=hero, label="Curse", target="roll", amount=-5, secret=True)
    game.script(6)
    game.ann.do("check.roll", character=hero, ability="grit", without=["Mud", "Curse", "Grit"])
    line = game.ann.card["lines"][0]
    assert (line["breakdown"]["total"], line["verdict"]) == (10, "Failure")
    assert not game.ann.has_received("Curse")


@pytest.mark.parametrize("asked", [False, True])
def test_a_blind_roll_looks_the_same_to_players_however_it_falls(asked):
    seen = []
    for face in (1, 20):
        game = Brawl(LUCK)
        hero = game.add("Hero", game.ann)
        game.script(face)
        if asked:
            game.gm.do("check.request", characters=[hero], ability="grit", mode="blind")
            game.ann.answer()
        else:
            game.ann.do("check.roll", character=hero, ability="grit", mode="blind")
        assert game.gm.card["lines"][0]["roll"]["total"] == face
        assert game.table.snapshot(game.ann)["messages"][-1]["card"] == game.ann.card
        assert not any("Grit" in message["text"] for message in game.bo.messages.values())
        seen.append(game.ann.card)
    assert seen[0] == seen[1]
    assert "roll" not in seen[0]["lines"][0]


def test_plugins_can_regrade_a_roll_and_have_it_thrown_again():
    game = Brawl(LUCK)
    hero = game.add("Hero", game.ann)
    game.script(20, 1)
    game.ann.do("check.roll", character=hero, ability="grit")
    assert [line["verdict"] for line in game.ann.card["lines"]] == ["Thrown again: Luck", "Critical"]


def test_the_gm_asks_players_and_rolls_for_foes(game):
    hero, foe = game.add("Hero", game.ann), game.add("Foe")
    game.gm.do("check.request", characters=[hero, foe], ability="grit")
    assert (len(game.ann.prompts), len(game.gm.card["lines"])) == (1, 1)
    game.ann.answer()
    assert [line["text"] for line in game.bo.card["lines"]] == ["Foe: Grit", "Hero: Grit"]


def test_a_hopeless_attempt_is_refused_unless_the_gm_overrides(game):
    attempt = {"character": game.add("Hero", game.ann), "ability": "grit", "modifier": -10, "override": True}
    with pytest.raises(Refusal, match="would be 0, below 1"):
        game.ann.do("check.roll", **attempt)
    game.gm.do("check.roll", **attempt)
    assert game.ann.card["lines"][0]["verdict"] == "Failure"


def test_bad_requests_are_refused(game):
    hero = game.add("Hero", game.ann)
    with pytest.raises(Refusal, match='no skill or stat called "wit"'):
        game.ann.do("check.roll", character=hero, ability="wit")
    with pytest.raises(Refusal, match="not yours"):
        game.bo.do("check.roll", character=hero, ability="grit")
