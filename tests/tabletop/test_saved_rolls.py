import pytest

from tests.support.toy import refused


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("2d6+3", "/roll 2d6+3"),
        ("/gmroll 1d20", "/gmroll 1d20"),
        ("/blindroll 1d100 # Spot", "/blindroll 1d100 # Spot"),
    ],
)
def test_a_saved_roll_is_a_chat_line_that_only_its_owner_receives(toy, typed, line):
    toy.ann.do("roll.save", name="Backstab", roll=typed)
    assert [(each["name"], each["line"]) for each in toy.ann.all("saved_roll")] == [("Backstab", line)]
    assert not toy.gm.has_received("Backstab")
    assert not toy.bob.has_received("Backstab")


def test_it_uses_the_attributes_of_ones_own_character(toy):
    saved = toy.ann.do("roll.save", name="Grit", roll="1d6+@health", character=toy.hero)["id"]
    [roll] = toy.ann.all("saved_roll")
    toy.script(4)
    line = toy.ann.make("chat.send", text=roll["line"], character=roll["character"])
    assert (roll["id"], toy.bob.messages[line]["roll"]["total"]) == (saved, 4 + toy.health(toy.hero))
    with refused("forbidden"):
        toy.bob.do("roll.save", name="Grit", roll="1d6+@health", character=toy.hero)


@pytest.mark.parametrize("typed", ["", "Hello", "2d10+", "1d6+@health", "/w gm 1d6", "/dance", "99999999d6"])
def test_what_cannot_be_rolled_is_not_saved(toy, typed):
    with refused("invalid" if typed.startswith("/w") else "dice"):
        toy.ann.do("roll.save", name="Bad", roll=typed)
    assert toy.ann.all("saved_roll") == []


def test_only_its_owner_forgets_it_which_makes_room_for_another(toy):
    first, *_ = [toy.ann.make("roll.save", name=f"Roll {number}", roll="1d6") for number in range(30)]
    with refused("limit"):
        toy.ann.do("roll.save", name="One more", roll="1d6")
    toy.bob.do("roll.save", name="His own", roll="1d6")
    for other in (toy.bob, toy.gm):
        with refused("not_found"):
            other.do("roll.forget", saved_roll=first)
    toy.ann.do("roll.forget", saved_roll=first)
    toy.ann.do("roll.save", name="One more", roll="1d6")
    assert len(toy.ann.all("saved_roll")) == 30


def test_it_goes_with_its_seat(toy):
    saved = toy.ann.make("roll.save", name="Backstab", roll="1d6")
    toy.gm.do("seat.revoke", seat=toy.ann.id)
    assert saved not in toy.stored()
