import pytest

from tests.support.toy import refused


def totals(seat):
    cards = [message["card"] for message in seat.messages.values() if message["text"].startswith("The GM asks")]
    return [line.get("roll", {}).get("total") for line in cards[0]["lines"]] if cards else None


@pytest.mark.parametrize(
    ("mode", "ann_sees", "bystander_sees"),
    [("roll", [17, 4], [17, 4]), ("gmroll", [17, None], None), ("blindroll", [None, None], None)],
)
def test_each_chosen_player_is_asked_and_the_mode_decides_who_sees(toy, mode, ann_sees, bystander_sees):
    bystander = toy.join("Cyd")
    toy.gm.do("roll.request", seats=[toy.ann.id, toy.bob.id, toy.ann.id], roll="1d20", reason="Listen", mode=mode)
    assert [prompt["title"] for prompt in toy.ann.prompts] == ["The GM asks for 1d20: Listen"]
    assert bool(bystander.entities["panels"]["waiting"]) == (mode == "roll")
    toy.script(17, 4)
    toy.ann.answer()
    toy.gm.answer()
    assert (totals(toy.gm), totals(toy.ann), totals(bystander)) == ([17, 4], ann_sees, bystander_sees)


@pytest.mark.parametrize(
    ("args", "code"),
    [
        ({"roll": "1d"}, "dice"),
        ({"roll": "1d20+@luck"}, "dice"),
        ({"roll": "/blindroll 1d20"}, "invalid"),
        ({"seats": []}, "invalid"),
        ({"seats": ["nobody"]}, "not_found"),
    ],
)
def test_a_request_that_could_not_be_met_asks_nobody(toy, args, code):
    with refused(code):
        toy.gm.do("roll.request", **{"seats": [toy.ann.id], "roll": "1d20", **args})
    assert toy.gm.prompts == []


def test_a_revoked_seat_is_no_longer_waited_for_and_the_request_can_still_be_undone(toy):
    toy.gm.do("roll.request", seats=[toy.ann.id, toy.bob.id], roll="1d20")
    toy.gm.do("seat.revoke", seat=toy.bob.id)
    assert [waiting["seat"] for waiting in toy.ann.entities["panels"]["waiting"]] == [toy.ann.id]
    toy.gm.do("table.undo")
    assert toy.gm.prompts == []
