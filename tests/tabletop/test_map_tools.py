"""Several tokens at once, drawings, handouts and notes."""

import math
from itertools import combinations
from types import SimpleNamespace

import pytest

from dropleaf import Refusal
from dropleaf.engine.table import Request
from dropleaf.testing import PlayTable


@pytest.fixture
def yard():
    table = PlayTable("freeform")
    gm, ann, bob = table.gm, table.join("Ann"), table.join("Bob")
    scene = gm.make("scene.create", name="Yard", columns=10, rows=10)
    gm.do("scene.show", scene=scene)
    one, two = (gm.make("token.create", scene=scene, name=name, owner=ann.id, x=1, y=1) for name in ("One", "Two"))
    return SimpleNamespace(**locals())


def test_tokens_move_together_or_not_at_all(yard):
    moves = [{"token": key, "x": 5, "y": 5} for key in (yard.one, yard.two)]
    yard.gm.do("token.update_many", changes=[{"token": yard.two, "locked": True, "size": 2}])
    for command, args in (("token.move_many", {"moves": moves}), ("token.turn", {"token": yard.two})):
        with pytest.raises(Refusal, match="locked"):
            yard.ann.do(command, **args)
    assert [(token["x"], token["size"]) for token in yard.bob.all("token")] == [(1, 1), (1, 2)]
    yard.gm.do("table.undo")
    yard.ann.do("token.turn", token=yard.two, facing=-90)
    yard.ann.do("token.move_many", moves=moves)
    assert [(token["x"], token.get("facing")) for token in yard.bob.all("token")] == [(5, None), (5, 270)]
    yard.ann.do("table.undo")
    yard.gm.do("token.delete_many", tokens=[yard.one, yard.two])
    assert yard.bob.all("token") == []
    yard.gm.do("table.undo")
    assert [token["x"] for token in yard.bob.all("token")] == [1, 1]


def test_a_copied_foe_is_a_new_character_that_looks_the_same(yard):
    gm = yard.gm
    art = yard.table.submit(Request(None, "upload.add", {"name": "Ogre", "use": "token", "file": "a.webp"}))["id"]
    foe = yard.table.sample(name="Ogre", scene=yard.scene, x=9.5, y=2, hidden=True)
    hero = yard.table.sample(owner=yard.ann, scene=yard.scene)
    ogre, heroic = (token["id"] for token in gm.all("token")[2:])
    gm.do("token.update", token=ogre, art=art, size=2)
    copy, same = (gm.entities[key] for key in gm.do("token.copy", tokens=[ogre, heroic], dy=3)["ids"])
    assert (copy["name"], copy["art"], copy["size"], copy["x"], copy["y"]) == ("Ogre 2", art, 2, 9.5, 5)
    assert copy["character"] != foe and same["character"] == hero and not yard.ann.has_received("Ogre")
    gm.do("upload.delete", upload=art)
    assert "art" not in gm.entities[ogre]


@pytest.mark.parametrize("grid", ["square", "hex_pointy", "hex_flat"])
def test_new_tokens_take_neighbouring_cells_of_the_scenes_grid(yard, grid):
    scene = yard.gm.make("scene.create", name="Field", columns=9, rows=7, grid=grid)
    tokens = [yard.gm.entities[key] for key in [yard.gm.make("token.create", scene=scene, name="A") for _ in range(20)]]
    gaps = {round(math.dist((a["x"], a["y"]), (b["x"], b["y"])) ** 2, 6) for a, b in combinations(tokens, 2)}
    assert sorted(gaps)[:2] == [1, 2 if grid == "square" else 3]


def test_players_change_only_their_own_drawings_and_never_get_the_gms_notes(yard):
    at = {"scene": yard.scene, "x": 2, "y": 2}
    mine = yard.ann.make("marking.create", **at, shape="freehand", points=[0, 0, 1, 1])
    note = yard.gm.make("marking.create", **at, shape="text", text="Pit trap", hidden=True)
    with pytest.raises(Refusal, match="not yours"):
        yard.bob.do("marking.update", marking=mine, x=3)
    with pytest.raises(Refusal, match="no such marking"):
        yard.ann.do("marking.delete", markings=[mine, note])
    yard.ann.do("marking.delete", markings=[mine])
    assert yard.bob.all("marking") == []
    yard.ann.do("table.undo")
    assert mine in yard.bob.entities and not yard.ann.has_received("Pit trap")


@pytest.mark.parametrize(
    ("args", "problem"),
    [
        ({"shape": "cone", "points": [0, 0]}, "needs one point"),
        ({"shape": "freehand", "points": [0, 0, 1]}, "x, y, x, y"),
        ({"shape": "text", "text": " "}, "needs some words"),
        ({"shape": "text", "text": "A", "colour": "url(x)"}, "colour"),
        ({"shape": "text", "text": "A", "hidden": True}, "Only the GM"),
        ({"shape": "text", "text": "A", "x": 11}, "off the scene"),
    ],
)
def test_a_bad_drawing_is_refused(yard, args, problem):
    with pytest.raises(Refusal, match=problem):
        yard.ann.do("marking.create", **{"scene": yard.scene, "x": 2, "y": 2} | args)


def test_one_player_cannot_fill_the_scene(yard):
    dot = {"scene": yard.scene, "x": 2, "y": 2, "shape": "freehand", "points": [0, 0]}
    for _ in range(200):
        yard.ann.do("marking.create", **dot)
    with pytest.raises(Refusal, match="200 drawings"):
        yard.ann.do("marking.create", **dot)
    assert yard.bob.make("marking.create", **dot)


def test_a_handout_goes_to_the_chosen_who_do_not_learn_who_else_has_it(yard):
    handout = yard.gm.make("handout.create", title="Letter", text="# Dear <b>you</b>")
    yard.gm.do("handout.share", handout=handout, seats=[yard.ann.id])
    shown = {"kind": "handout", "id": handout, "title": "Letter", "text": "# Dear <b>you</b>", "pictures": []}
    assert yard.ann.all("handout") == [shown] and not yard.bob.has_received("Letter")
    yard.gm.do("handout.share", handout=handout)
    assert yard.table.join("Cy").all("handout") == [shown]
    yard.gm.do("table.undo")
    assert (yard.ann.all("handout"), yard.bob.all("handout")) == ([shown], [])


def test_a_private_note_is_beyond_the_gm(yard):
    heard, history = len(yard.gm.received), yard.gm.do("table.history")
    note = yard.ann.make("note.create", title="Suspects", text="The GM")
    yard.ann.do("note.update", note=note, text="Bob", was="The GM")
    with pytest.raises(Refusal, match="changed that just now"):
        yard.ann.do("note.update", note=note, text="Cy", was="The GM")
    assert yard.gm.received[heard:] == [history] == [yard.gm.do("table.history")]
    with pytest.raises(Refusal, match="no such private note"):
        yard.gm.do("note.delete", note=note)
    assert yard.ann.entities[note]["text"] == "Bob" and note not in yard.table.snapshot(yard.gm)["entities"]
    yard.gm.do("seat.revoke", seat=yard.ann.id)
    assert note not in yard.table.engine.state.entities
