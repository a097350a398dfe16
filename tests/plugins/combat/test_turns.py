import pytest

from dropleaf import Refusal


def four(game, *initiatives):
    fighters = {name: game.add(name) for name in "ABCD"}
    game.start(*initiatives)
    return fighters


def turns(game, count):
    seen = []
    for _ in range(count):
        seen.append((game.round, "".join(game.acting())))
        game.gm.do("combat.next")
    return seen


@pytest.mark.parametrize("command", ["combat.leave", "character.delete"])
def test_removing_the_last_fighter_on_its_turn_starts_one_new_round(game, command):
    fighters, start = four(game, 20, 15, 10, 5), game.now
    turns(game, 3)
    game.script(20, 15, 10)
    game.gm.do(command, character=fighters["D"])
    assert game.now == start + 6
    assert turns(game, 3) == [(2, "A"), (2, "B"), (2, "C")]


def test_removing_the_first_fighter_on_its_turn_skips_nobody(game):
    game.gm.do("combat.leave", character=four(game, 20, 15, 10, 5)["A"])
    assert turns(game, 3) == [(1, "B"), (1, "C"), (1, "D")]


def test_removing_one_of_a_tied_pair_leaves_the_other_acting(game):
    fighters = four(game, 20, 20, 10, 5)
    assert [row["title"] for row in game.order(game.ann) if "Together" in str(row)] == ["A", "B"]
    game.gm.do("combat.leave", character=fighters["A"])
    assert turns(game, 3) == [(1, "B"), (1, "C"), (1, "D")]


def test_removing_the_only_fighter_ends_the_fight(game):
    alone = game.add("A")
    game.start(1)
    game.gm.do("combat.leave", character=alone)
    assert game.gm.all("encounter") == []


def test_reordering_is_not_a_new_turn(game):
    bleeder, other = game.add("Bleeder"), game.add("B")
    game.start(20, 10)
    game.gm.do("condition.add", character=other, condition="stunned", rounds=1)
    now = game.now
    game.gm.do("combat.set_initiative", character=other, value=30)
    latecomer = game.add("C")
    game.script(20)
    game.gm.do("combat.join", characters=[latecomer])
    game.gm.do("combat.set_initiative", character=bleeder, value=1)
    assert (game.acting(), game.hp(bleeder), game.now, len(game.gm.all("condition"))) == (["Bleeder"], 9, now, 1)
    assert turns(game, 2) == [(1, "Bleeder"), (1, "C")]


def test_the_surprised_lose_the_first_round_only(game):
    game.start(20, 10, characters=[first := game.add("A"), game.add("B")], surprised=[first])
    game.script(20, 10)
    assert turns(game, 2) == [(1, "B"), (2, "A")]


def test_tied_fighters_both_get_their_blow_in(game):
    one, other = game.add("A"), game.add("B")
    game.start(10, 10)
    for attacker, target in ((one, other), (other, one)):
        game.script(1, 20)
        game.gm.do("combat.attack", attacker=attacker, target=target)
        game.gm.answer(defence="none")
    assert (game.hp(one), game.hp(other)) == (-10, -10)


def test_a_fighter_may_wait_and_step_in_without_a_second_turn_start(game):
    bleeder = game.add("Bleeder", game.ann)
    game.add("B"), game.add("C")
    game.start(20, 10, 5)
    game.ann.do("combat.wait", character=bleeder)
    assert game.acting() == ["B"]
    game.ann.do("combat.step_in", character=bleeder)
    assert game.acting() == ["B", "Bleeder"]
    with pytest.raises(Refusal, match="cannot wait"):
        game.ann.do("combat.wait", character=bleeder)
    game.gm.do("combat.next")
    assert (game.acting(), game.hp(bleeder)) == (["C"], 9)


def test_a_hidden_fighter_leaves_no_gap_and_cannot_be_found_by_poking(game):
    hero, lurker, late = game.add("Hero", game.ann), game.add("Lurker", hidden=True), game.add("Late")
    game.start(10, 20, 10)
    game.gm.do("character.edit", character=late, field="hidden", value=True)
    assert (game.acting(), game.acting(game.ann)) == (["Lurker", "Hero", "Late"], ["Hero"])
    assert "Together" not in str(game.order(game.ann))
    answers = set()
    for target in (lurker, late, "nobody"):
        for ask in (game.ann.do, game.ann.preview):
            with pytest.raises(Refusal) as refused:
                ask("combat.attack", attacker=hero, target=target)
            answers.add(str(refused.value.to_json()))
    assert len(answers) == 1
    game.gm.do("combat.harm", character=lurker, damage="1")
    game.gm.do("condition.add", character=lurker, condition="bleeding")
    game.ann.do("combat.end_turn", character=hero)
    assert (game.round, game.hp(lurker)) == (2, 8)
    assert not game.ann.has_received("Lurker")
    assert not game.ann.has_received(lurker)
    assert not game.ann.has_received("omeone")


@pytest.mark.parametrize("initiatives", [(5, 10, 15), (15, 10, 5), (5, 15, 10), (15, 5, 10)])
def test_a_hidden_fighter_does_not_lose_its_turn_beside_one_who_cannot_act(game, initiatives):
    _, fallen, _ = game.add("Hero", game.ann), game.add("Fallen"), game.add("Lurker", hidden=True)
    game.gm.do("condition.add", character=fallen, condition="stunned")
    game.start(*initiatives)
    assert (set(game.acting()), game.acting(game.ann)) == ({"Hero", "Lurker"}, ["Hero"])


def test_a_hidden_ambusher_acts_while_everyone_in_sight_is_surprised(game):
    hero, _ = game.add("Hero", game.ann), game.add("Lurker", hidden=True)
    game.start(20, 10, surprised=[hero])
    assert (game.round, game.acting(), game.acting(game.ann)) == (1, ["Lurker"], [])


def test_a_player_who_ends_a_turn_does_not_cost_a_hidden_fighter_its_own(game):
    hero, _, _ = game.add("Hero", game.ann), game.add("Friend", game.bo), game.add("Lurker", hidden=True)
    game.start(10, 5, 20)
    game.ann.do("combat.end_turn", character=hero)
    assert game.acting() == ["Lurker", "Friend"]


def test_the_gm_runs_every_foe_up_to_a_players_turn_in_one_click(game):
    hero = game.add("Hero", game.ann)
    for index in range(10):
        game.add(f"Foe {index}")
    game.start(1, *range(11, 21))
    game.script(1, *[20] * 9)
    game.gm.do("combat.run_foes")
    assert (game.acting(), len(game.ann.prompts)) == (["Hero"], 1)
    assert sum("attacks Hero" in message["text"] for message in game.bo.messages.values()) == 10
    with pytest.raises(Refusal, match="not a foe's turn"):
        game.gm.do("combat.run_foes")
    assert game.hp(hero) == 10


@pytest.mark.parametrize("impatient", [False, True])
def test_the_round_does_not_end_on_the_foes_unanswered_blows(game, impatient):
    hero, _, _ = game.add("Hero", game.ann), game.add("Foe"), game.add("Other")
    game.start(20, 10, 5)
    game.ann.do("combat.end_turn", character=hero)
    game.script(1, 1, 1)
    game.gm.do("combat.run_foes")
    game.ann.answer()
    assert (game.round, len(game.ann.prompts)) == (1, 1)
    if impatient:
        game.script(20, 10, 5)
        game.gm.do("combat.next")
    game.script(1, 20, 10, 5)
    game.ann.answer()
    assert (game.round, game.acting()) == (2, ["Hero"])


def test_a_foe_out_of_reach_is_left_to_the_gm(game):
    scene = game.gm.make("scene.create", name="Yard", columns=9, rows=1)
    game.gm.do("scene.show", scene=scene)
    for name, owner, x in (("Hero", game.ann, 0.5), ("Near", None, 1.5), ("Far", None, 8.5)):
        game.add(name, owner, scene=scene, x=x, y=0.5)
    game.start(1, 20, 10)
    game.script(20)
    game.gm.do("combat.run_foes")
    assert game.acting() == ["Far"]
    assert "out of reach" in game.gm.card["lines"][0]["text"]
    assert not game.ann.has_received("out of reach")


def test_a_group_attacks_out_of_order_and_gives_up_its_turns(game):
    hero, *foes = game.add("Hero", game.ann), game.add("A"), game.add("B"), game.add("C")
    game.start(10, 20, 5, 1)
    game.script(20, 20)
    game.gm.do("combat.group_attack", attackers=foes[:2], target=hero)
    assert turns(game, 2) == [(1, "Hero"), (1, "C")]
