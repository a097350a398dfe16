from dropleaf.engine.table import Request
from tests.support.toy import refused


def name_of(seat):
    return seat.entities[seat.id]["name"]


def test_no_two_seats_share_a_name_and_no_player_is_called_gm(toy):
    assert [name_of(toy.join(name)) for name in ("ann", " Ann ", "gm")] == ["ann 2", "Ann 3", "gm 2"]
    toy.bob.do("seat.update", seat=toy.bob.id, name="Ann")
    assert name_of(toy.bob) == "Ann 4"


def test_a_name_that_only_looks_like_another_is_numbered_too(toy):
    assert [name_of(toy.join(name))[-2:] for name in ("G\u200bM", "\uff21nn", "Bob\u2060")] == [" 2"] * 3


def test_two_seats_can_have_the_longest_name(toy):
    first, second = toy.join("x" * 80), toy.join("x" * 80)
    second.do("seat.update", seat=second.id, name=name_of(second))
    assert name_of(first) != name_of(second)


def test_a_gm_who_steps_down_gives_up_the_name(toy):
    toy.gm.do("seat.update", seat=toy.ann.id, gm=True)
    toy.gm.do("seat.update", seat=toy.gm.id, gm=False)
    assert toy.bob.entities[toy.gm.id]["name"] == "GM 2"


def test_a_player_changes_only_their_own_name(toy):
    for args in ({"seat": toy.ann.id, "gm": True}, {"seat": toy.bob.id, "name": "Fool"}):
        with refused("forbidden"):
            toy.ann.do("seat.update", **args)


def test_a_gm_is_told_of_a_new_link_to_their_seat_too(toy):
    toy.submit(Request(None, "seat.add_key", {"seat": toy.gm.id, "key": "new"}))
    assert [seat.has_received("a new link to your seat") for seat in (toy.gm, toy.ann)] == [True, False]


def test_a_table_keeps_a_gm(toy):
    with refused("refused", "needs a GM"):
        toy.gm.do("seat.update", seat=toy.gm.id, gm=False)
    with refused("refused", "needs a GM"):
        toy.gm.do("seat.revoke", seat=toy.gm.id)


def test_a_revoked_seat_leaves_its_character_and_its_prompt_to_the_gm(toy):
    toy.gm.do("toy.hit", attacker=toy.ogre, target=toy.hero)
    toy.gm.do("seat.revoke", seat=toy.ann.id)
    assert "owner" not in toy.gm.entities[toy.hero]
    assert "seat" not in toy.gm.prompts[0]
    with refused("unauthorized"):
        toy.ann.do("chat.send", text="Still here?")


def test_no_seat_receives_a_key_and_players_learn_nothing_of_invites(toy):
    assert not any(seat.has_received('"keys"') for seat in toy.seats)
    assert (len(toy.gm.all("invite")), toy.ann.all("invite")) == (1, [])
