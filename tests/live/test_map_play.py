"""Two dark rooms and a door, over real sockets: what passes by, and what a seat comes back to."""

from types import SimpleNamespace

import pytest


@pytest.fixture
async def inn(server):
    table = await server.new_table("freeform")
    gm = await server.connect(table["gm_token"])
    ann, bob = await server.join(table, "Ann"), await server.join(table, "Bob")
    scene = await gm.make("scene.create", name="Inn", columns=20, rows=10, vision=True)
    await gm.do("wall.create", scene=scene, x1=10, y1=0, x2=10, y2=10)
    hero = await gm.make("token.create", scene=scene, name="Hero", owner=ann.seat, x=5, y=5)
    await gm.do("token.create", scene=scene, name="Scout", owner=bob.seat, x=15, y=5)
    foe = await gm.make("token.create", scene=scene, name="Foe", x=6, y=5)
    await gm.do("scene.show", scene=scene)

    async def reaches(sender, name, **payload):
        """The names of the seats that get it, or the code that it is refused with."""
        seats = {"gm": gm, "ann": ann, "bob": bob}
        heard = {key: len(seat.events) for key, seat in seats.items()}
        if not (answer := await sender.socket.call(name, payload))["ok"]:
            return answer["error"]["code"]
        for seat in seats.values():
            await seat.catch_up()
        return [key for key, seat in seats.items() if any(event == name for event, _ in seat.events[heard[key] :])]

    return SimpleNamespace(**locals())


async def test_a_drag_shows_a_token_only_in_places_that_are_seen(inn):
    assert await inn.reaches(inn.gm, "drag", token=inn.foe, x=9, y=5) == ["ann"]
    assert await inn.reaches(inn.gm, "drag", token=inn.foe, x=11, y=5) == []
    assert await inn.reaches(inn.ann, "drag", token=inn.hero, x=11, y=5) == ["gm"]
    assert await inn.reaches(inn.ann, "drag", token=inn.hero, x=21, y=5) == "invalid"
    await inn.gm.do("token.update", token=inn.hero, locked=True)
    assert await inn.reaches(inn.ann, "drag", token=inn.hero, x=4, y=5) == "refused"


async def test_pings_and_rulers_reach_those_who_know_the_place(inn):
    gm, ann, scene = inn.gm, inn.ann, inn.scene
    assert await inn.reaches(ann, "ping", scene=scene, x=15, y=5, seat=gm.seat) == ["gm", "bob"]
    assert inn.bob.events[-1] == ("ping", {"scene": scene, "x": 15, "y": 5, "focus": False, "seat": ann.seat})
    assert await inn.reaches(gm, "ping", scene=scene, x=15, y=5, focus=True) == ["bob"]
    assert await inn.reaches(ann, "ping", scene=scene, x=5, y=5, focus=True) == "forbidden"
    assert await inn.reaches(gm, "pointer", scene=scene, points=[1, 1, 9, 9]) == ["ann"]
    assert await inn.reaches(gm, "pointer", scene=scene, points=[1, 1, 19, 9]) == []
    assert await inn.reaches(gm, "pointer", scene=scene, points=[1]) == "invalid"
    await gm.do("token.move", token=inn.hero, x=15, y=2)
    assert await inn.reaches(gm, "ping", scene=scene, x=5, y=5) == ["ann"]  # Remembered,
    assert await inn.reaches(gm, "pointer", scene=scene, points=[5, 5]) == []  # but out of sight.
    secret = await gm.make("scene.create", name="Lair", columns=5, rows=5)
    assert await inn.reaches(gm, "pointer", scene=secret, points=[]) == []
    assert await inn.reaches(ann, "ping", scene=secret, x=1, y=1) == "not_found"


async def test_a_light_and_handouts_changed_during_an_outage_are_as_a_fresh_load_shows_them(inn, server):
    gm, ann = inn.gm, inn.ann
    await gm.do("scene.update", scene=inn.scene, dark=True)
    old, new = [await gm.make("handout.create", title=title, text=f"The {title} word") for title in ("old", "new")]
    brief = await gm.make("handout.create", title="Shared by mistake")
    await gm.do("handout.share", handout=old, seats=[ann.seat])
    await ann.catch_up()
    assert old in ann.entities and inn.foe not in ann.entities
    await ann.close()
    await gm.do("light.create", scene=inn.scene, x=6, y=6)
    for handout, seats in ((new, [ann.seat]), (old, []), (brief, [ann.seat]), (brief, [])):
        await gm.do("handout.share", handout=handout, seats=seats)
    await ann.open()
    assert [each["id"] for each in ann.all("handout")] == [new] and inn.foe in ann.entities
    assert not ann.has_received("by mistake") and not inn.bob.has_received("word")
    await server.restart()
    assert ann.entities == (await server.connect(ann.token)).entities
