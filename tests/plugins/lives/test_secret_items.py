import re

import orjson
import pytest

from dropleaf import Refusal


def make_ring(gm, hero, **secrets):
    return gm.make("item.make", character=hero, name="Silver ring", **secrets)


@pytest.fixture
def ring(gm, ann, hero, friend):
    made = make_ring(gm, hero, true_name="Ring of Woe", note="It whispers", target="might", amount=-777)
    ann.do("item.equip", item=made, value=True)
    return made


def might(seat, character):
    return seat.widget(character, "Might")["breakdown"]["total"]


def test_a_secret_property_applies_and_has_no_side_door(gm, ann, bob, hero, friend, ring):
    assert (might(gm, hero), might(ann, hero)) == (-772, 5)
    ann.do("character.export", character=hero)
    ann.do("item.give", item=ring, to=friend)
    bob.do("item.equip", item=ring, value=True)
    assert (might(gm, hero), might(gm, friend)) == (5, -772)
    for marker in ("Woe", "whispers", "-777", "-772", "true_name", "revealed", "Secret"):
        assert not ann.has_received(marker)
        assert not bob.has_received(marker)


def test_a_cursed_ring_arrives_just_as_a_plain_one_does(gm, ann, hero):
    def received(**secrets):
        made = make_ring(gm, hero, **secrets)
        update = orjson.dumps(ann.received[-1]["changes"], option=orjson.OPT_SORT_KEYS).decode()
        gm.do("item.drop", item=made)
        return re.sub(made, "RING", update)

    assert received() == received(true_name="Ring of Woe", target="might", amount=-3)


def test_revealing_it_to_its_holder_tells_nobody_else(gm, ann, bob, hero, friend, ring):
    gm.do("item.reveal", item=ring)
    assert (might(ann, hero), ann.card["title"]) == (-772, "Silver ring: Ring of Woe")
    ann.do("item.give", item=ring, to=friend)
    bob.do("item.equip", item=ring, value=True)
    assert not bob.has_received("Woe")
    assert "Known to its holder" not in str(gm.entities[friend]["sheet"])
    gm.do("item.reveal", item=ring, everyone=True)
    assert might(bob, friend) == -772


def test_a_pile_can_be_split(ann, bob, hero, friend):
    nails = ann.make("shop.buy", character=hero, ware="nail", quantity=10)
    ann.do("item.give", item=nails, to=friend, quantity=4)
    assert [seat.all("item")[0]["quantity"] for seat in (ann, bob)] == [6, 4]
    with pytest.raises(Refusal, match="has only 6"):
        ann.do("item.give", item=nails, to=friend, quantity=7)


def test_the_gms_own_modifier_is_marked_unless_it_is_secret(gm, ann, hero):
    gm.do("modifier.add", character=hero, label="Hex", target="might", amount=-2, secret=True)
    assert not ann.has_received("Hex")
    assert "adjustments" not in ann.entities[hero]["sheet"]
    gm.do("modifier.add", character=hero, label="Rested", target="might", amount=3)
    assert (might(gm, hero), might(ann, hero)) == (6, 8)
    assert ann.entities[hero]["sheet"]["adjustments"]["title"] == "Set by the GM"


@pytest.mark.parametrize("secrets", [{}, {"target": "might", "amount": 3}])
def test_a_player_cannot_multiply_what_the_gm_made(ann, gm, hero, secrets):
    with pytest.raises(Refusal, match="Only the GM can add"):
        ann.do("item.count", item=make_ring(gm, hero, use="carry", **secrets), value=2)
    pebbles = ann.make("item.write", character=hero, name="Pebble")
    ann.do("item.count", item=pebbles, value=2)
    assert ann.entities[pebbles]["quantity"] == 2
