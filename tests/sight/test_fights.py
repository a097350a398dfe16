"""A fight with a foe that the players cannot see, whether it is hidden or only behind a wall."""

import pytest

from dropleaf import Refusal
from dropleaf.testing import PlayTable


def refusal(seat, command, **args):
    with pytest.raises(Refusal) as caught:
        seat.do(command, **args)
    return caught.value.to_json()


@pytest.mark.parametrize("ruleset", ["mystic", "percentile"])
@pytest.mark.parametrize("hidden", [True, False], ids=["hidden", "behind a wall"])
def test_an_unseen_foe_has_no_name_place_or_turn_and_cannot_be_found_by_poking(ruleset, hidden):
    table = PlayTable(ruleset)
    gm, ann = table.gm, table.join("Ann")
    scene = gm.make("scene.create", name="Yard", columns=9, rows=9, vision=True)
    gm.do("scene.show", scene=scene)
    wall = gm.make("wall.create", scene=scene, x1=4, y1=0, x2=4, y2=9)
    kind = next(sample.id for sample in table.engine.rules.samples.values() if sample.foe)
    hero = table.sample(owner=ann, scene=scene, x=3.5, y=4.5)
    foe = table.sample(kind, name="Zqxlurker", hidden=hidden, scene=scene, x=2.5 if hidden else 4.5, y=4.5)
    token = gm.all("token")[-1]["id"]
    gm.do("combat.start")
    for _ in range(4):
        while gm.prompts:
            gm.answer()
        gm.do("combat.next")
    for command, field, target, rest in [
        ("combat.attack", "target", foe, {"attacker": hero}),
        ("token.move", "token", token, {"x": 1, "y": 1}),
        ("token.turn", "token", token, {}),
        ("door.set", "wall", wall, {"open": True}),
    ]:
        assert refusal(ann, command, **{field: target}, **rest) == refusal(ann, command, **{field: "none"}, **rest)
    ann.do("token.move", token=ann.all("token")[0]["id"], x=2.5, y=4.5)  # Its cell is as free as any.
    assert "Zqxlurker" in str(gm.all("panels"))
    for secret in ("Zqxlurker", foe, token):
        assert not ann.has_received(secret) and secret not in str(table.snapshot(ann))
    gm.do("wall.delete", walls=[wall])
    gm.do("token.update", token=token, hidden=False)
    assert "Zqxlurker" in str(ann.all("panels"))
