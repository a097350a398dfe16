"""Bringing a map in over HTTP, and what each seat can then fetch of it."""

import asyncio
import io
from contextlib import suppress
from types import SimpleNamespace

import pytest
from PIL import Image

from dropleaf.engine.limits import Limits
from dropleaf.web import uploading
from tests.support.maps import Files, as_file, encoded, two_rooms, uvtt, vault_pixels

INN = as_file(uvtt(two_rooms(), origin=(3, 7)))
SIZE = 1200, 600
WAV = b"RIFF\x24\0\0\0WAVEfmt " + bytes(28)


async def seated(server):
    table = await server.new_table("freeform")
    gm, ann, bob = (
        await server.connect(table["gm_token"]),
        await server.join(table, "Ann"),
        await server.join(table, "Bob"),
    )
    return SimpleNamespace(gm=gm, ann=ann, bob=bob, files=Files(server, table), server=server)


@pytest.fixture
async def at(server):
    return await seated(server)


async def test_no_image_that_a_player_can_fetch_holds_a_pixel_of_an_unexplored_room(at):
    gm, ann, files = at.gm, at.ann, at.files
    made = await files.add("maps", INN, filename="The_Inn.DD2VTT")
    scene = made.pop("scene")
    assert made == {"columns": 20, "rows": 10, "walls": 4, "doors": 1, "lights": 1}
    portrait = (await files.add("uploads", encoded(two_rooms(5)), use="token"))["id"]
    await gm.do("scene.update", scene=scene, vision=True)
    await gm.do("token.create", scene=scene, name="Duellist", x=15, y=4.5, art=portrait)
    await gm.do("handout.create", title="Plan of the vault", pictures=[portrait])
    hero = await gm.make("token.create", scene=scene, name="Hero", owner=ann.seat, x=9.5, y=4.5)
    door = next(wall["id"] for wall in gm.all("wall") if wall["type"] == "door")

    async def within_reach(seat):
        fetched = list((await files.tiles(seat, scene, *SIZE)).values())
        guesses = [*gm.entities, *(path.name for path in files.on_disk())]
        fetched += [await files.get(seat, f"uploads/{key}") for key in guesses]
        return [each.body for each in fetched if each.status == 200]

    await ann.catch_up()
    assert not ann.has_received("The Inn") and await within_reach(ann) == []
    hidden, missing = [await files.get(ann, f"scenes/{key}/tiles/0/0/0") for key in (scene, "nothing")]
    assert (hidden.status, hidden.body) == (missing.status, missing.body) == (404, missing.body)

    await gm.do("scene.show", scene=scene)
    images = await within_reach(ann)
    assert len(images) == 6 and sum(map(vault_pixels, images)) == 0
    hall = Image.open(io.BytesIO((await files.get(ann, f"scenes/{scene}/tiles/2/0/0")).body))
    assert [hall.getpixel((x, 75))[3] for x in (0, 152, 155, 299)] == [255, 255, 0, 0]
    assert await within_reach(at.bob) == []  # He has no token, so he has seen nothing.
    assert sum(map(vault_pixels, await within_reach(gm))) > 300_000

    first = await files.get(ann, edge := f"scenes/{scene}/tiles/0/1/0")
    assert (first.headers["Content-Type"], first.headers["Cache-Control"]) == ("image/webp", "private, no-cache")
    unchanged = {"If-None-Match": first.headers["ETag"]}
    assert (await files.get(ann, edge, **unchanged)).status == 304
    await ann.do("door.set", wall=door, open=True)
    assert vault_pixels((await files.get(ann, edge, **unchanged)).body)
    assert (await files.get(ann, f"uploads/{portrait}")).status == 200

    # The room is still lit when she shuts the door: she keeps its plan, and learns nothing of what moves in it.
    await ann.do("token.move", token=hero, x=9, y=4.5)
    await ann.do("door.set", wall=door, open=False)
    heard = len(ann.events)
    await gm.do("token.move", token=gm.all("token")[0]["id"], x=12, y=4.5)
    await ann.catch_up()
    assert ann.events[heard:] == [] and vault_pixels((await files.get(ann, edge)).body)
    assert (await files.get(ann, f"uploads/{portrait}")).status == 404

    await at.server.restart()
    await gm.open()
    assert vault_pixels((await files.get(ann, edge)).body)
    await gm.do("fog.reset", scene=scene)
    assert sum(map(vault_pixels, await within_reach(ann))) == 0


async def test_large_and_bad_uploads_leave_nothing_behind_and_play_goes_on(start_server):
    at = await seated(await start_server(limits=Limits(upload_bytes=len(INN))))
    files, before = at.files, dict(at.gm.entities)

    async def unmeasured():
        yield INN
        yield b" "

    for content, status, advice in [
        (INN + b" ", 413, "Export it smaller"),
        (unmeasured(), 413, "Export it smaller"),
        (b"", 400, "empty"),
        (INN[:-100], 400, "cut short"),
    ]:
        answer = await files.send("maps", content, filename="inn.dd2vtt")
        assert answer[0] == status and advice in answer[1]["error"]["message"]
    assert (await files.send("maps", INN, token=at.ann.token))[0] == 403

    _, writer = await asyncio.open_connection("127.0.0.1", at.server.port)
    head = f"POST {files.path}/maps HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {at.gm.token}\r\n"
    writer.write(f"{head}Content-Length: {len(INN)}\r\n\r\n".encode() + INN[:500])
    await soon(files.on_disk)
    await at.ann.do("chat.send", text="Still here")
    writer.close()
    await soon(lambda: not files.on_disk())
    await at.gm.catch_up()
    assert at.gm.entities == before

    assert (await files.add("maps", INN))["walls"] == 4
    renamed = await files.add("maps", encoded(two_rooms()), filename="inn 20x10.dd2vtt")
    assert (renamed["columns"], renamed["rows"], renamed["walls"]) == (20, 10, 0)
    assert len(files.on_disk()) == 1  # It is the same picture.


async def soon(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


async def test_a_map_is_dropped_if_its_sender_leaves_while_it_is_read(at, monkeypatch):
    real, before = uploading.run_job, dict(at.gm.entities)

    async def leave_first(job):
        sending.cancel()
        return await real(job)

    monkeypatch.setattr(uploading, "run_job", leave_first)
    with suppress(asyncio.CancelledError):
        await (sending := asyncio.create_task(at.files.send("maps", INN)))
    await soon(lambda: not at.files.on_disk())
    await at.gm.catch_up()
    assert at.gm.entities == before


async def test_a_map_that_the_table_has_no_room_for_leaves_no_file(start_server):
    at = await seated(await start_server(limits=Limits(entities=100)))
    walls = [[{"x": x, "y": 0} for x in range(200)]]
    status, answer = await at.files.send("maps", as_file(uvtt(two_rooms(5), line_of_sight=walls)))
    assert (status, answer["error"]["code"], at.files.on_disk()) == (409, "limit", [])


async def test_a_map_of_many_walls_is_one_update_and_one_undo_and_can_be_given_a_picture(at):
    gm, before = at.gm, dict(at.gm.entities)
    await gm.catch_up()
    heard = len(gm.events)
    made = await at.files.add("maps", as_file(uvtt(line_of_sight=[[{"x": x / 20, "y": 0} for x in range(250)]])))
    await gm.catch_up()
    assert [name for name, _ in gm.events[heard:]] == ["update"] and len(gm.all("wall")) == 251
    assert gm.entities == (await at.server.connect(gm.token)).entities
    await at.files.add("maps", encoded(two_rooms(30), "JPEG"), scene=made["scene"])
    await gm.catch_up()
    assert gm.entities[made["scene"]]["picture"]["pixels_per_cell"] == 30
    await gm.do("table.undo")
    await gm.do("table.undo")
    assert gm.entities.keys() == before.keys()


async def test_a_picture_or_sound_can_be_fetched_only_while_it_is_shared(at):
    gm, files = at.gm, at.files
    letter = (await files.add("uploads", encoded(two_rooms(5)) + b"<script>", use="handout", filename="a.html"))["id"]
    rain = (await files.add("uploads", WAV, use="sound", filename="Dragon wakes.svg"))["id"]
    handout = await gm.make("handout.create", title="Letter", pictures=[letter])

    async def statuses(upload):
        return [(await files.get(seat, f"uploads/{upload}")).status for seat in (gm, at.ann, at.bob)]

    assert await statuses(letter) == await statuses(rain) == [200, 404, 404]
    await gm.do("handout.share", handout=handout, seats=[at.ann.seat])
    await gm.do("sound.play", upload=rain)
    assert (await statuses(letter), await statuses(rain)) == ([200, 200, 404], [200, 200, 200])
    picture, sound = [await files.get(at.ann, f"uploads/{key}") for key in (letter, rain)]
    assert (picture.headers["Content-Type"], sound.headers["Content-Type"]) == ("image/webp", "audio/wav")
    assert b"<script>" not in picture.body and sound.headers["X-Content-Type-Options"] == "nosniff"
    await gm.do("handout.share", handout=handout, seats=[])
    await gm.do("sound.stop")
    assert await statuses(letter) == await statuses(rain) == [200, 404, 404]
    assert not at.ann.has_received("Dragon")
    assert (await files.send("uploads", b"<html></html>", use="sound"))[1]["error"]["code"] == "bad_file"
    assert (await files.send("uploads", WAV))[1]["error"]["code"] == "invalid"
    assert (await gm.send("sound.play", upload=letter))["error"]["code"] == "invalid"
    stranger = await at.server.connect((await at.server.new_table("freeform"))["gm_token"])
    assert (await files.get(stranger, f"uploads/{letter}")).status == 403


async def test_the_longest_handout_goes_by_http(at):
    handout = await at.gm.make("handout.create", title="Saga")
    await at.gm.do("handout.share", handout=handout)

    async def put(text, seat=at.gm):
        path = f"{at.files.path}/handouts/{handout}/text"
        return (await at.server.http("PUT", path, seat.token, data=text.encode()))[0]

    assert [await put("🐉" * 200_000), await put("a" * 200_001), await put("🐉" * 200_001)] == [200, 409, 409]
    assert await put("Mine now", at.ann) == 403
    await at.ann.catch_up()
    assert at.ann.entities[handout]["text"] == "🐉" * 200_000
