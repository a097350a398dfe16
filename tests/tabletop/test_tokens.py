import pytest

from tests.support.toy import refused


@pytest.mark.parametrize(("x", "y"), [(0, 0), (10, 10), (0.25, 9.999)])
def test_a_token_can_stand_anywhere_on_the_scene_edges_included(toy, x, y):
    token = toy.gm.make("token.create", scene=toy.scene, name="Mule", x=5, y=5, owner=toy.ann.id)
    toy.ann.do("token.move", token=token, x=x, y=y)
    assert {"kind": "token", "name": "Mule", "x": x, "y": y}.items() <= toy.bob.entities[token].items()


@pytest.mark.parametrize(("x", "y"), [(-0.01, 0), (0, 10.01), (1e300, 1)])
def test_a_token_cannot_leave_the_scene(toy, x, y):
    with refused("invalid"):
        toy.gm.do("token.move", token=toy.token_of(toy.hero), x=x, y=y)
    with refused("invalid"):
        toy.gm.do("token.create", scene=toy.scene, name="Mule", x=x, y=y)


def test_a_token_obeys_its_owner_of_the_moment(toy):
    token = toy.gm.make("token.create", scene=toy.scene, name="Mule", x=5, y=5, owner=toy.ann.id)
    toy.gm.do("token.update", token=token, owner=toy.bob.id, name="Donkey")
    toy.bob.do("token.move", token=token, x=1, y=1)
    with refused("forbidden"):
        toy.ann.do("token.move", token=token, x=2, y=2)
    assert (toy.ann.entities[token]["name"], toy.ann.entities[token]["x"]) == ("Donkey", 1)


def test_showing_a_scene_swaps_what_players_see(toy):
    cave = toy.gm.make("scene.create", name="Cave", columns=4, rows=4)
    toy.gm.do("token.create", scene=cave, name="Rock", x=1, y=1)
    toy.gm.do("token.create", scene=cave, name="Trap", x=2, y=2, hidden=True)
    assert not toy.ann.has_received("Rock")
    toy.gm.do("scene.show", scene=cave)
    assert [each["name"] for each in (*toy.ann.all("scene"), *toy.ann.all("token"))] == ["Cave", "Rock"]
    assert not toy.ann.has_received("Trap")


def test_the_loser_of_two_edits_of_one_field_is_told(toy):
    toy.gm.do("character.edit", character=toy.hero, field="notes", value="By the GM", was="")
    with refused("edit_conflict"):
        toy.ann.do("character.edit", character=toy.hero, field="notes", value="By Ann", was="")
    assert toy.ann.widget(toy.hero, "Notes")["value"] == "By the GM"
