"""Three rooms in a row, each 10 cells wide: a door between the first two, and a secret one into the third."""

import random
from contextlib import suppress
from types import SimpleNamespace

import pytest

from dropleaf import Plugin, Refusal, Sense
from dropleaf.engine.table import Request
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


def test_a_coloured_light_is_sent_only_while_it_shines_in_sight(inn):
    inn.gm.do("scene.update", scene=inn.scene, dark=True)
    inn.gm.do("light.create", scene=inn.scene, x=5, y=5)
    lamp = inn.gm.make("light.create", scene=inn.scene, x=15, y=4.5, colour="#ff2000")
    assert inn.ann.all("light") == []
    inn.ann.do("door.set", wall=inn.door, open=True)
    assert [light["colour"] for light in inn.ann.all("light")] == ["#ff2000"]
    assert lamp in inn.gm.do("scene.view_as", scene=inn.scene, seat=inn.ann.id)["things"]
    assert not inn.bob.has_received(lamp)
    inn.gm.do("light.update", light=lamp, on=False)
    assert inn.ann.all("light") == []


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


def records(inn, kind):
    return [key for key, entity in inn.table.engine.state.entities.items() if entity["kind"] == kind]


def explore_the_second_room(inn):
    inn.ann.do("door.set", wall=inn.door, open=True)
    inn.ann.do("door.set", wall=inn.door, open=False)


def test_no_run_of_small_steps_creeps_through_a_wall(inn):
    for gap in (10.0**-power for power in range(1, 15)):
        with suppress(Refusal):
            inn.ann.do("token.move", token=inn.token, x=10 - gap, y=4.5)
    with pytest.raises(Refusal, match="in the way"):
        inn.ann.do("token.move", token=inn.token, x=15, y=4.5)
    assert not inn.ann.has_received("Lurker")


def test_resizing_a_scene_keeps_what_was_explored_and_adds_nothing(inn):
    explore_the_second_room(inn)
    for columns in (70, 300, 30):
        inn.gm.do("scene.update", scene=inn.scene, columns=columns)
        assert knows(inn.ann, (18, 4.5), (20.1, 4.5), (10.5, 9.5)) == [True, False, False]


def test_undoing_a_scenes_deletion_brings_back_its_walls_and_what_was_explored(inn):
    explore_the_second_room(inn)
    before = dict(inn.ann.entities)
    inn.gm.do("scene.delete", scene=inn.scene)
    assert not any(records(inn, kind) for kind in ("outlook", "sighting", "scene_sight", "wall"))
    assert inn.foe not in inn.ann.entities
    inn.gm.do("table.undo")
    assert inn.ann.entities == before
    with pytest.raises(Refusal, match="in the way"):
        inn.ann.do("token.move", token=inn.token, x=15, y=4.5)


def test_old_memories_and_those_of_a_revoked_seat_do_not_pile_up(inn):
    counts = []
    for _ in range(14):
        inn.gm.do("fog.reset", scene=inn.scene)
        counts.append(len(records(inn, "explored")))
    assert counts[0] < counts[10] == counts[13]
    inn.gm.do("scene.show", scene=inn.gm.make("scene.create", name="Yard", columns=5, rows=5), seats=[inn.bob.id])
    inn.gm.do("seat.revoke", seat=inn.bob.id)
    assert inn.bob.id not in str(inn.table.engine.state.entities)


def test_a_seat_that_joins_later_knows_nothing_until_it_has_a_token(inn):
    late = inn.table.join("Cy")
    assert names(late) == [] and knows(late, (5, 5)) == [False]
    inn.table.sample(owner=late, name="Latecomer", scene=inn.scene)  # The middle of the scene is the foe's room.
    assert names(late) == ["Friend", "Hero", "Latecomer"] and knows(late, (5, 5), (15, 5)) == [True, False]


def test_aligning_the_grid_keeps_things_on_the_art_and_uncovers_none(inn):
    picture = {"file": "a.zip", "width": 1500, "height": 500, "levels": 3}
    inn.table.submit(Request(None, "map.set_picture", {"scene": inn.scene, "picture": picture}))
    explore_the_second_room(inn)
    before = dict(inn.ann.entities)
    inn.gm.do("scene.align", scene=inn.scene, pixels_per_cell=100, left=250, top=300)
    scene, door = inn.gm.entities[inn.scene], inn.gm.entities[inn.door]
    assert (scene["columns"], scene["rows"], scene["picture"]["left"], scene["picture"]["top"]) == (16, 5, -50, 0)
    assert (door["x1"], door["y1"], inn.gm.entities[inn.token]["x"]) == (5.5, 2, 5.25)
    assert knows(inn.ann, (5.4, 1), (5.6, 1), (12, 2.25)) == [True, False, False]
    inn.gm.do("table.undo")
    assert inn.ann.entities == before


def test_a_drawing_is_seen_where_it_lies_and_its_author_can_take_it_back(inn):
    inn.gm.do("marking.create", scene=inn.scene, shape="text", x=15, y=5, text="Trapdoor")
    inn.ann.do("marking.create", scene=inn.scene, shape="circle", x=25, y=5, points=[1, 0])
    near = inn.ann.make("marking.create", scene=inn.scene, shape="cone", x=5, y=5, points=[3, 0])
    assert len(inn.ann.all("marking")) == 2 and [each["id"] for each in inn.bob.all("marking")] == [near]
    inn.ann.do("table.undo")
    assert inn.bob.all("marking") == [] and not inn.ann.has_received("Trapdoor")


def test_fog_strokes_count_in_order_also_when_an_early_one_is_undone(inn):
    inn.gm.do("scene.update", scene=inn.scene, vision=False, fog=True)
    for points, clears in (([1, 5, 9, 5], True), ([5, 5, 15, 5], False), ([8, 5, 12, 5], True)):
        inn.gm.do("fog.paint", scene=inn.scene, points=points, width=2, clears=clears)
    assert knows(inn.ann, (2, 5), (6, 5), (11, 5), (14, 5)) == [True, False, True, False]
    inn.gm.do("table.undo", action=inn.gm.do("table.history")["actions"][1]["action"])
    assert knows(inn.ann, (2, 5), (6, 5), (11, 5), (14, 5)) == [True, True, True, False]
