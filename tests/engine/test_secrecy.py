import pytest

from dropleaf import Refusal
from tests.support.toy import texts


def error_of(attempt, command, **args):
    with pytest.raises(Refusal) as caught:
        attempt(command, **args)
    return caught.value.to_json()


@pytest.mark.parametrize("hiding", ["hidden", "on a scene that is not shown"])
def test_what_is_hidden_gets_the_same_error_as_what_does_not_exist(toy, hiding):
    backstage = toy.gm.make("scene.create", name="Lair", columns=5, rows=5)
    foe = toy.sample(
        "ogre", name="Lurker", hidden=hiding == "hidden", scene=toy.scene if hiding == "hidden" else backstage
    )
    toy.gm.do("toy.hit", attacker=foe, target=foe)
    prompt, action, message = toy.gm.prompts[0]["id"], toy.last_action(), list(toy.gm.messages)[-1]
    for attempt, command, key, hidden, args in [
        (toy.ann.do, "token.move", "token", toy.token_of(foe), {"x": 99, "y": 1}),
        (toy.ann.do, "toy.hit", "target", foe, {"attacker": toy.hero}),
        (toy.ann.preview, "toy.hit", "target", foe, {"attacker": toy.hero}),
        (toy.ann.do, "character.edit", "character", foe, {"field": "name", "value": "Mine"}),
        (toy.ann.do, "character.claim", "character", foe, {}),
        (toy.ann.do, "character.delete", "character", foe, {}),
        (toy.ann.do, "chat.send", "character", foe, {"text": "Boo"}),
        (toy.ann.do, "chat.delete", "message", message, {}),
        (toy.ann.do, "prompt.answer", "prompt", prompt, {"values": {"no": 1}}),
        (toy.ann.do, "table.undo", "action", action, {}),
    ]:
        error = error_of(attempt, command, **{key: hidden}, **args)
        assert error == error_of(attempt, command, **{key: "999999"}, **args)
        assert error["code"] == "not_found"
    assert not any(toy.ann.has_received(secret) for secret in ("Lurker", "Lair", foe, backstage))


def test_a_secret_modifier_counts_but_the_players_sums_add_up_without_it(toy):
    received = len(toy.ann.received)
    toy.gm.do("toy.set", character=toy.hero, curse="Witchmark")
    assert len(toy.ann.received) == received
    assert [seat.widget(toy.hero, "Might")["breakdown"]["total"] for seat in (toy.gm, toy.ann)] == [1, 3]
    assert toy.ann.preview("toy.hit", attacker=toy.hero, target=toy.ogre)[0]["breakdown"]["total"] == 3
    toy.ann.do("toy.hit", attacker=toy.hero, target=toy.ogre)
    toy.script(4)
    toy.gm.answer()
    assert (toy.health(toy.ogre), toy.ann.card["lines"][0]["breakdown"]["total"]) == (20 - 4 - 1, 3)
    assert not toy.ann.has_received("Witchmark")


def test_a_hidden_attacker_stays_someone_in_the_log_after_it_is_revealed(toy):
    foe = toy.sample("ogre", name="Lurker", hidden=True)
    toy.gm.do("toy.hit", attacker=foe, target=toy.hero)
    assert (texts(toy.gm)[-1], texts(toy.ann)[-1]) == ("Lurker hits Hero", "Someone hits Hero")
    assert not toy.ann.has_received(foe)
    toy.gm.do("character.edit", character=foe, field="hidden", value=False)
    assert toy.snapshot(toy.ann)["messages"][-1]["text"] == "Someone hits Hero"


def test_hiding_withdraws_a_token_and_its_character(toy):
    token = toy.token_of(toy.ogre)
    toy.gm.do("token.update", token=token, hidden=True)
    assert toy.ann.received[-1]["changes"] == {token: None, toy.ogre: None}


def test_private_notes_reach_neither_the_gm_nor_the_next_player(toy):
    toy.ann.do("character.edit", character=toy.hero, field="private_notes", value="I am the traitor")
    toy.gm.do("character.edit", character=toy.hero, field="owner", value=toy.bob.id)
    toy.gm.do("table.history")
    assert [seat.has_received("traitor") for seat in (toy.ann, toy.gm, toy.bob)] == [True, False, False]
