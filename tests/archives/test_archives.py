"""Exports, imports, backups, save points and deleted tables."""

import asyncio
import gzip
import io
import json
import random
import struct
import zipfile
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest
from click.testing import CliRunner
from PIL import Image

from dropleaf.archives.backups import back_up_before_migrating, backups_of, tend
from dropleaf.archives.vault import Vault
from dropleaf.cli import main
from dropleaf.engine.limits import Limits
from dropleaf.tabletop.tokens import Token
from tests.support.maps import Files, encoded, two_rooms
from tests.support.server import HOST_KEY, Server
from tests.support.toy import TOY_DIR, texts


async def fetch(server, path, token):
    async with aiohttp.request("GET", server.url + path, headers={"Authorization": f"Bearer {token}"}) as response:
        assert response.status == 200, await response.text()
        return await response.read(), response.headers


def export(toy):
    return fetch(toy.server, f"/api/tables/{toy.made['table']}/export", toy.gm.token)


def bring(server, archive):
    return server.http("POST", "/api/imports", HOST_KEY, data=io.BytesIO(archive))


def files_in(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as opened:
        for name, body in files.items():
            opened.writestr(name, body)
    return content.getvalue()


async def upload(toy, name, colour):
    Image.new("RGB", (8, 8), colour).save(picture := io.BytesIO(), "PNG")
    path = f"/api/tables/{toy.made['table']}/uploads?use=token&filename={name}.png"
    return (await toy.server.http("POST", path, toy.gm.token, data=picture.getvalue()))[1]["id"]


def without_invites(client):
    return {key: each for key, each in client.entities.items() if each["kind"] != "invite"}


def vault_of(server):
    return Vault(server.lobby.store, server.lobby.setup, server.data_dir)


@pytest.fixture
async def elsewhere(tmp_path):
    """An empty server on SQLite."""
    server = await Server(tmp_path / "elsewhere", None, plugin_dir=TOY_DIR).start()
    yield server
    await server.close()


async def test_a_campaign_goes_from_redis_to_sqlite_and_back_with_its_undo_and_its_prompt(live_toy, elsewhere):
    gm = live_toy.gm
    await gm.do("token.move", token=live_toy.ogre_token, x=1, y=1)
    await gm.do("chat.send", text="/gmroll 1d6 é 🎲")
    await gm.do("toy.hit", attacker=live_toy.ogre, target=live_toy.hero)
    _, there = await bring(elsewhere, (await export(live_toy))[0])
    again, _ = await fetch(elsewhere, f"/api/tables/{there['table']}/export", there["gm_token"])
    status, back = await bring(live_toy.server, again)
    copy = await live_toy.server.connect(back["gm_token"])
    assert (status, without_invites(copy)) == (201, without_invites(gm))
    assert list(copy.messages.values())[:-2] == list(gm.messages.values())
    _, link = await live_toy.server.http(
        "POST", f"/api/tables/{back['table']}/seats/{live_toy.ann.seat}/links", copy.token
    )
    await live_toy.catch_up()
    ann = await live_toy.server.connect(link["token"])
    assert ann.entities == live_toy.ann.entities
    old_secret = f"{back['table']}.{live_toy.ann.token.partition('.')[2]}"
    assert (await live_toy.server.http("GET", f"/api/tables/{back['table']}/messages", old_secret))[0] == 401
    for _ in range(2):
        await copy.do("table.undo")
    assert (copy.all("prompt"), copy.entities[live_toy.ogre_token]["x"] != 1) == ([], True)


async def test_an_export_holds_no_credential_and_nothing_that_players_keep_from_the_gm(live_toy):
    ann = live_toy.ann
    await ann.do("chat.send", text="/w Bob SECRET-1")
    await ann.do("note.create", title="SECRET-2")
    for text in ("SECRET-3", "SECRET-4"):
        await ann.do("character.edit", character=live_toy.hero, field="private_notes", value=text)
    await live_toy.server.http(
        "POST", f"/api/tables/{live_toy.made['table']}/save-points", live_toy.gm.token, json={"name": "A"}
    )
    files = files_in((await export(live_toy))[0])
    content = b"".join(gzip.decompress(body) if name.endswith(".save") else body for name, body in files.items())
    seat = live_toy.server.lobby.loaded[live_toy.made["table"]].table.state.entities[ann.seat]
    assert b"SECRET" not in content
    assert seat["keys"][0].encode() not in content


async def test_one_lost_picture_is_named_and_arrives_as_a_placeholder(live_toy, elsewhere):
    lost, kept = await upload(live_toy, "Ogré", "red"), await upload(live_toy, "Hero", "blue")
    table = live_toy.made["table"]
    state = live_toy.server.lobby.loaded[table].table.state
    vault_of(live_toy.server).media.path(table, state.entities[lost]["file"]).unlink()
    archive, headers = await export(live_toy)
    assert (headers["Dropleaf-Missing"], json.loads(files_in(archive)["manifest.json"])["missing"]) == (
        "Ogr%C3%A9",
        ["Ogré"],
    )
    _, there = await bring(elsewhere, archive)
    assert (await elsewhere.connect(there["gm_token"])).has_received("These files were missing: Ogré.")
    pictures = [
        await fetch(elsewhere, f"/api/tables/{there['table']}/uploads/{key}", there["gm_token"]) for key in (lost, kept)
    ]
    assert Image.open(io.BytesIO(pictures[0][0])).size == (256, 256)
    assert pictures[1][0] == (await fetch(live_toy.server, f"/api/tables/{table}/uploads/{kept}", live_toy.gm.token))[0]


async def test_a_lost_map_is_named_and_arrives_as_a_placeholder_beside_a_whole_one(live_toy, elsewhere):
    files, table = Files(live_toy.server, live_toy.made), live_toy.made["table"]
    lost, kept = [
        (await files.add("maps", encoded(two_rooms(pixels)), filename=f"{name}.png"))["scene"]
        for name, pixels in (("Cellar", 10), ("Hall", 20))
    ]
    state = live_toy.server.lobby.loaded[table].table.state
    vault_of(live_toy.server).media.path(table, state.entities[lost]["picture_file"]).unlink()
    archive, headers = await export(live_toy)
    assert headers["Dropleaf-Missing"] == "Cellar"
    _, there = await bring(elsewhere, archive)
    gm = await elsewhere.connect(there["gm_token"])
    tiles = [await Files(elsewhere, there).get(gm, f"scenes/{key}/tiles/0/0/0") for key in (lost, kept)]
    assert [tile.status for tile in tiles] == [200, 200]
    assert tiles[1].body == (await files.get(live_toy.gm, f"scenes/{kept}/tiles/0/0/0")).body


def lying_about_size(files):
    archive = bytearray(zipped(files | {"log.jsonl": b"\n" * 30_000_000}))
    struct.pack_into("<I", archive, archive.rindex(b"log.jsonl") - 22, 100)
    return bytes(archive)


BAD = {
    "File is not a zip": lambda files: zipped(files)[:-30],
    "by a path": lambda files: zipped(files | {"../outside": b""}),
    "does not belong": lambda files: zipped(files | {"media/run.sh": b""}),
    "not what its name says": lambda files: zipped(files | {f"media/{'0' * 64}.webp": b"x"}),
    "may unpack to": lambda files: zipped(files | {"log.jsonl": b"\n" * 30_000_000}),
    "Bad CRC": lying_about_size,
    "newer Dropleaf": lambda files: zipped(files | {"manifest.json": b'{"format": 2}'}),
    "is out of order": lambda files: zipped(files | {"log.jsonl": files["log.jsonl"] * 2}),
    "line 1 of messages.jsonl": lambda files: zipped(files | {"messages.jsonl": b"{}"}),
    "lacks the entity": lambda files: zipped(files | {"entities.jsonl": b""}),
    "reading Token": lambda files: zipped(
        files | {"entities.jsonl": files["entities.jsonl"].replace(b'"x":', b'"z":')}
    ),
}


async def test_a_bad_archive_is_refused_whole_with_its_cause(live_toy, start_server, shared_redis, tmp_path):
    files, server = files_in((await export(live_toy))[0]), await start_server(limits=Limits(archive_bytes=20 * 2**20))
    with shared_redis.client() as redis:
        keys = set(redis.keys())
        for cause, spoil in BAD.items():
            status, body = await bring(server, spoil(files))
            assert (status in (400, 413), cause in body["error"]["message"]) == (True, True), body
        assert set(redis.keys()) == keys
    assert [path for path in tmp_path.rglob("*") if path.name == "outside" or path.parent.name == "incoming"] == []


async def test_an_archive_that_was_unpacked_and_zipped_again_imports(live_toy):
    files = {
        f"Our game/{name}": body.replace(b"\n", b"\r\n") for name, body in files_in((await export(live_toy))[0]).items()
    }
    assert (await bring(live_toy.server, zipped(files | {"__MACOSX/._x": b"", "Our game/.DS_Store": b""})))[0] == 201


async def test_any_damage_to_an_archive_is_refused_or_gives_a_table_that_opens(live_toy):
    await live_toy.gm.do("toy.hit", attacker=live_toy.ogre, target=live_toy.hero)
    files, chance = files_in((await export(live_toy))[0]), random.Random(1)
    junk = [None, -1, 2**63, 1.5, "", "x", [], [[]], {}, {"": 1}, True]

    def spoil(value):
        if isinstance(value, dict | list) and value and chance.random() < 0.85:
            key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value[key] = spoil(value[key])
            return value
        return chance.choice(junk)

    for _ in range(80):
        name = chance.choice(["entities.jsonl"] * 4 + list(files))
        lines = (
            [json.loads(files[name])] if name == "manifest.json" else list(map(json.loads, files[name].splitlines()))
        )
        lines[at] = spoil(lines[at := chance.randrange(len(lines))])
        status, body = await bring(live_toy.server, zipped(files | {name: "\n".join(map(json.dumps, lines))}))
        assert status in (201, 400), (body, lines[at])
        if status == 201:
            assert (await live_toy.server.connect(body["gm_token"])).seat


async def test_the_gm_returns_to_a_save_point_and_can_undo_that(live_toy):
    gm, ann, route = live_toy.gm, live_toy.ann, f"/api/tables/{live_toy.made['table']}/save-points"
    _, point = await live_toy.server.http("POST", route, gm.token, json={"name": "Before the ogre"})
    await live_toy.catch_up()
    tokens = gm.all("token")
    await gm.do("character.delete", character=live_toy.ogre)
    await gm.do("token.move", token=live_toy.hero_token, x=1, y=1)
    await ann.do("character.edit", character=live_toy.hero, field="private_notes", value="Mine")
    await ann.do("chat.send", text="Said since")
    later = gm.all("token")
    assert (await live_toy.server.http("POST", f"{route}/{point['id']}/returns", gm.token))[0] == 200
    await live_toy.catch_up()
    assert (gm.all("token"), texts(ann), "Mine" in json.dumps(ann.entities)) == (tokens, ["Said since"], True)
    assert not ann.has_received("Before the ogre")
    await gm.do("table.undo")
    assert gm.all("token") == later


async def test_a_deleted_table_comes_back_with_its_links_for_thirty_days(live_toy):
    server, table, now = live_toy.server, f"/api/tables/{live_toy.made['table']}", datetime.now(UTC)
    await upload(live_toy, "Ogre", "red")
    assert (await server.http("DELETE", table, live_toy.gm.token))[0] == 200
    await live_toy.ann.until(lambda: live_toy.ann.dismissed)
    assert (await server.http("GET", f"{table}/messages", live_toy.ann.token))[1]["error"]["code"] == "deleted"
    assert (await server.http("POST", f"{table}/seats", json={"invite": live_toy.made["invite"], "name": "Cy"}))[
        0
    ] == 403
    await tend(vault_of(server), now + timedelta(days=29.9))
    assert (await server.http("POST", f"{table}/recovery", HOST_KEY))[0] == 200
    assert (await live_toy.ann.open()).entities[live_toy.hero]
    await server.http("DELETE", table, HOST_KEY)
    await tend(vault_of(server), now + timedelta(days=30.1))
    assert (await server.lobby.store.tables(), list(server.data_dir.rglob(live_toy.made["table"]))) == ([], [])


async def test_backups_are_made_only_after_a_change_and_rotate_by_the_hour_and_the_day(start_server):
    server = await start_server(limits=Limits(backups_kept=2))
    made, start = await server.new_table("freeform"), datetime(2030, 1, 1, tzinfo=UTC)
    gm = await server.connect(made["gm_token"])
    for hours in (0, 24, 48, 49, 50, 50.5):
        await gm.do("chat.send", text="A change")
        await tend(vault_of(server), start + timedelta(hours=hours))
    for hours in (51, 60):
        await tend(vault_of(server), start + timedelta(hours=hours))
    assert [(each.at - start) / timedelta(hours=1) for each in backups_of(vault_of(server), made["table"])] == [
        24,
        50,
        51,
    ]


async def test_every_table_is_backed_up_before_a_migration_and_only_then(server, monkeypatch):
    said = []
    await back_up_before_migrating(vault_of(server), said.append)
    await server.new_table("freeform")
    await back_up_before_migrating(vault_of(server), said.append)
    assert said == []
    monkeypatch.setattr(Token, "migrations", (lambda old: old,))
    await back_up_before_migrating(vault_of(server), said.append)
    [backup] = server.data_dir.glob("backups/*/before-upgrade_*.zip")
    assert backup.name in said[0]


async def test_backup_doctor_and_restore_work_beside_a_server_and_keep_every_link(elsewhere, tmp_path):
    async def run(*words, data_dir=elsewhere.data_dir):
        return await asyncio.to_thread(CliRunner().invoke, main, [*map(str, words), "--data-dir", str(data_dir)])

    made = await elsewhere.new_table("freeform", name="../Ours")
    ann, _ = await elsewhere.join(made, "Ann"), await elsewhere.join(made, "Bob")
    await ann.do("chat.send", text="/w Bob Between us")
    assert "Wrote" in (await run("backup", tmp_path / "out")).output
    assert "No problems found" in (await run("doctor")).output
    assert "no campaigns in" in (await run("doctor", data_dir=tmp_path / "typo")).output
    await elsewhere.lobby.store.erase(made["table"])
    assert f"as table {made['table']}" in (await run("restore", tmp_path / "out")).output
    await elsewhere.restart()
    assert texts(await ann.open()) == ["Between us"]
    assert made["table"] not in (await run("restore", tmp_path / "out")).output
    await elsewhere.new_table("toy")
    checked = await run("doctor")
    assert (checked.exit_code, "uses the plugin toy, which is not loaded" in checked.output) == (1, True)
