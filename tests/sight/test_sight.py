"""Three rooms in a row, each 10 cells wide: a door between the first two, and a secret one into the third."""

import random
from contextlib import suppress
from types import SimpleNamespace

import pytest

from dropleaf import Plugin, Refusal, Sense
from dropleaf.geometry.masks import Mask
from dropleaf.testing import PlayTable
from tests.support.village import PLUGINS

senses = Plugin("senses", title="Senses", description="Moles see in the dark.")


@senses.hook
def collect_senses(character):
    if character.name == "Mole":
        yield Sense(dark_feet=30)


@pytest.fixture
def inn():
    table = PlayTable("village", plugins=[*PLUGINS, senses])
    gm, ann, bob = table.gm, table.join("Ann"), table.join("Bob")
    scene = gm.make("scene.create", name="Inn", columns=30, rows=10, vision=True)
    doors = {}
    for x, kind in ((10, "door"), (20, "secret")):
        gm.do("wall.create", scene=scene, x1=x, y1=0, x2=x, y2=4)
        gm.do("wall.create", scene=scene, x1=x, y1=5, x2=x, y2=10)
        doors[kind] = gm.make("wall.create", scene=scene, x1=x, y1=4, x2=x, y2=5, type=kind)
    hero = table.sample(owner=ann, name="Hero", scene=scene, x=9.5, y=4.5)
    foe = table.sample(name="Lurker", scene=scene, x=15.5, y=4.5)
    gm.do("token.create", scene=scene, name="Friend", owner=bob.id, x=1.5, y=9.5)
    gm.do("scene.show", scene=scene)
    token, foes_token = (each["id"] for each in gm.all("token")[:2])
    return SimpleNamespace(**locals(), **doors)


def names(seat):
    return sorted(token["name"] for token in seat.all("token"))


def knows(seat, *points, kind="explored"):
    parts = [
        (each["per_cell"], Mask.from_runs(*map(each.get, ("left", "top", "width", "runs")))) for each in seat.all(kind)
    ]
    return [any(mask.holds(int(x * scale), int(y * scale)) for scale, mask in parts) for x, y in points]


def test_nothing_behind_a_wall_is_sent(inn):
    assert names(inn.ann) == ["Friend", "Hero"]
    assert [wall["id"] for wall in inn.ann.all("wall")] == [inn.door]
    assert knows(inn.ann, (9.9, 1), (10.1, 1)) == [True, False]
    for secret in ("Lurker", inn.foe, inn.secret):
        assert not inn.ann.has_received(secret)


def test_an_open_door_shows_the_foe_only_to_those_with_a_line_to_it(inn):
    inn.ann.do("door.set", wall=inn.door, open=True)
    assert inn.ann.entities[inn.foe]["name"] == "Lurker"
    assert not inn.bob.has_received("Lurker")


def test_a_lit_room_that_was_left_keeps_its_plan_and_shows_nothing_new(inn):
    inn.gm.do("scene.update", scene=inn.scene, dark=True)
    inn.gm.do("light.create", scene=inn.scene, x=15, y=5, radius=20)
    inn.ann.do("door.set", wall=inn.door, open=True)
    inn.ann.do("token.move", token=inn.token, x=12.5, y=4.5)
    inn.ann.do("token.move", token=inn.token, x=9.5, y=4.5)
    inn.ann.do("door.set", wall=inn.door, open=False)
    inn.ann.received.clear()
    inn.gm.do("token.move", token=inn.foes_token, x=12.5, y=1.5)
    assert inn.ann.received == []
    assert knows(inn.ann, (12, 1), (21, 5)) == [True, False]
    assert knows(inn.ann, (12, 1), kind="outlook") == [False]


def test_walls_and_windows_stop_players_but_not_the_gm(inn):
    inn.gm.do("wall.update", changes=[{"wall": inn.door, "type": "window"}])
    assert "Lurker" in names(inn.ann)
    with pytest.raises(Refusal, match="in the way"):
        inn.ann.do("token.move", token=inn.token, x=10.5, y=4.5)
    inn.gm.do("token.move", token=inn.token, x=10.5, y=4.5)


def test_waypoints_lead_round_a_corner(inn):
    inn.ann.do("door.set", wall=inn.door, open=True)
    with pytest.raises(Refusal, match="in the way"):
        inn.ann.do("token.move", token=inn.token, x=10.5, y=0.5)
    inn.ann.do("token.move", token=inn.token, x=10.5, y=0.5, via=[[10.5, 4.5]])
    assert inn.ann.entities[inn.token]["y"] == 0.5


def test_a_door_must_be_near_unlocked_and_known(inn):
    with pytest.raises(Refusal, match="closer"):
        inn.bob.do("door.set", wall=inn.door, open=True)
    with pytest.raises(Refusal, match="no such wall"):
        inn.ann.do("door.set", wall=inn.secret, open=True)
    inn.gm.do("wall.update", changes=[{"wall": inn.door, "locked": True}])
    with pytest.raises(Refusal, match="will not budge"):
        inn.ann.do("door.set", wall=inn.door, open=True)


def test_in_the_dark_it_takes_a_light_or_a_sense(inn):
    inn.gm.do("scene.update", scene=inn.scene, dark=True)
    inn.ann.do("door.set", wall=inn.door, open=True)
    assert names(inn.ann) == ["Hero"]
    inn.gm.do("token.update", token=inn.foes_token, light_feet=5)
    assert names(inn.ann) == ["Hero", "Lurker"]
    inn.gm.do("table.undo")
    inn.gm.do("token.move", token=inn.foes_token, x=14.5, y=4.5)
    assert names(inn.ann) == ["Hero"]
    inn.ann.do("character.edit", character=inn.hero, field="name", value="Mole")
    assert names(inn.ann) == ["Lurker", "Mole"]


def test_a_player_cannot_undo_a_step_that_showed_something_new(inn):
    inn.ann.do("token.move", token=inn.token, x=8.5, y=4.5)
    inn.ann.do("table.undo")
    inn.gm.do("door.set", wall=inn.door, open=True)
    inn.ann.do("token.move", token=inn.token, x=11.5, y=4.5)
    with pytest.raises(Refusal, match="revealed something"):
        inn.ann.do("table.undo")


def test_painted_fog_hides_what_the_gm_has_not_cleared(inn):
    inn.gm.do("scene.update", scene=inn.scene, vision=False, fog=True)
    assert (names(inn.ann), knows(inn.ann, (5, 5))) == (["Hero"], [False])
    inn.gm.do("fog.paint", scene=inn.scene, points=[12, 0, 18, 0, 18, 10, 12, 10])
    assert (names(inn.ann), knows(inn.ann, (15, 4))) == (["Hero", "Lurker"], [True])
    inn.gm.do("fog.paint", scene=inn.scene, points=[15.5, 4.5], width=3, clears=False)
    assert (names(inn.ann), knows(inn.ann, (15, 4), (13, 9))) == (["Hero"], [False, True])


def test_resetting_the_fog_can_be_undone(inn):
    for is_open in (True, False):
        inn.ann.do("door.set", wall=inn.door, open=is_open)
    inn.gm.do("fog.reset", scene=inn.scene)
    assert knows(inn.ann, (15, 4.5), (5, 5)) == [False, True]
    inn.gm.do("table.undo")
    assert knows(inn.ann, (15, 4.5)) == [True]


def test_a_split_party_sees_its_own_scenes(inn):
    yard = inn.gm.make("scene.create", name="Yard", columns=5, rows=5)
    inn.gm.do("token.create", scene=yard, name="Goat")
    inn.gm.do("scene.show", scene=yard, seats=[inn.bob.id])
    assert (names(inn.bob), inn.bob.all("explored"), inn.ann.has_received(yard)) == (["Goat"], [], False)
    inn.gm.do("scene.show", scene=inn.scene)
    assert names(inn.bob) == ["Friend", "Hero"]


def test_the_gms_view_as_a_player_is_what_that_player_then_gets(inn):
    inn.gm.do("scene.show", scene=inn.gm.make("scene.create", name="Yard", columns=5, rows=5))
    inn.gm.do("door.set", wall=inn.door, open=True)
    view = inn.gm.do("scene.view_as", scene=inn.scene, seat=inn.ann.id)
    assert not inn.ann.has_received("Lurker")
    inn.gm.do("scene.show", scene=inn.scene)
    assert view["outlook"].items() <= inn.ann.all("outlook")[0].items()
    assert sorted(view["things"]) == sorted(each["id"] for each in [*inn.ann.all("token"), *inn.ann.all("wall")])


@pytest.mark.parametrize("seed", range(6))
def test_whatever_happens_updates_add_up_and_the_third_room_stays_unknown(inn, seed):
    chance = random.Random(seed)
    inn.gm.do("token.create", scene=inn.scene, name="Dragon", x=20.3, y=4.5)
    for _ in range(40):
        place = {"x": chance.randrange(60) / 2, "y": chance.randrange(21) / 2}
        seat, command, args = chance.choice(
            [
                *[(inn.ann, "token.move", {"token": inn.token, **place})] * 4,
                (inn.gm, "token.move", {"token": inn.foes_token, **place}),
                (inn.gm, "door.set", {"wall": inn.door, "open": chance.random() < 0.7}),
                (inn.gm, "light.create", {"scene": inn.scene, **place}),
                (inn.gm, "scene.update", {"scene": inn.scene, "dark": chance.random() < 0.5}),
                (inn.gm, "fog.reset", {"scene": inn.scene}),
                (inn.ann, "table.undo", {}),
            ]
        )
        with suppress(Refusal):
            seat.do(command, **args)
    assert inn.ann.entities == inn.table.snapshot(inn.ann)["entities"]
    assert not inn.ann.has_received("Dragon")
    assert not any(knows(inn.ann, *((20.001, y / 2) for y in range(21))))
