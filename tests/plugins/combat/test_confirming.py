import pytest

from dropleaf import Refusal


@pytest.fixture
def declared(game):
    game.gm.do("plugin.configure", plugin="combat", settings={"gm_confirms": True})
    attack = {"attacker": game.add("Hero", game.ann), "target": game.add("Foe")}
    game.start(20, 1)
    game.ann.do("combat.attack", **attack)
    return attack


def test_the_gm_changes_the_chance_before_the_roll(game, declared):
    assert (game.ann.prompts, game.ann.card["lines"]) == ([], [])
    with pytest.raises(Refusal, match="waiting for the GM"):
        game.ann.do("combat.attack", **declared)
    game.script(7)
    game.gm.answer(modifier=-4)
    [line] = game.ann.card["lines"]
    assert (line["breakdown"]["total"], line["verdict"]) == (6, "Miss")


def test_an_attack_that_is_turned_down_costs_nothing(game, declared):
    game.gm.answer(answer="no")
    assert [line["text"] for line in game.ann.card["lines"]] == ["The GM turns it down"]
    assert "attacks" not in game.gm.all("combatant")[0].get("this_round", {})
    game.ann.do("combat.attack", **declared)


@pytest.mark.parametrize("who", ["attacker", "target"])
def test_nothing_waits_once_either_is_dead(game, declared, who):
    game.gm.do("condition.add", character=declared[who], condition="dead")
    assert game.gm.prompts == []


def test_the_gm_is_not_asked_about_its_own_attack(game, declared):
    game.gm.answer(answer="no")
    game.script(20)
    game.gm.do("combat.attack", **declared)
    assert (game.gm.prompts, game.gm.card["lines"][0]["verdict"]) == ([], "Miss")
