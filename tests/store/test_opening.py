"""Which store a data folder gets, and starts that must fail without changing anything."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from dropleaf.store import Commit, StoreSetupError, open_store
from tests.support.redis import RedisServer, free_port


async def visit(folder, *, url=None, kind=None, create=None):
    """Opens the store, and returns its tables and the notices."""
    said = []
    async with open_store(folder, redis_url=url, kind=kind, say=said.append) as store:
        if create:
            await store.commit(Commit(create, 1, {}, [], b""))
        return await store.tables(), said


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


async def refused(folder, cause, **flags):
    before = folder.exists(), contents(folder)
    with pytest.raises(StoreSetupError, match=cause) as error:
        await visit(folder, **flags)
    assert (folder.exists(), contents(folder)) == before
    return str(error.value)


async def test_without_redis_sqlite_is_used_and_kept_when_redis_arrives(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        await refused(tmp_path / "new", "needs redis-server", kind="redis")
        _, [notice] = await visit(tmp_path, create="t")
    assert "Redis is not installed" in notice
    tables, [notice] = await visit(tmp_path)
    assert tables == ["t"]
    assert "SQLite" in notice


async def test_a_private_redis_folder_needs_redis(tmp_path, monkeypatch):
    _, [notice] = await visit(tmp_path, create="t")
    assert "private Redis" in notice
    monkeypatch.setenv("PATH", "")
    await refused(tmp_path, "Install one again")


@pytest.mark.parametrize("name", ["with spaces, 'quotes' & é", "long " * 40])
async def test_a_private_redis_works_in_any_folder(tmp_path, name):
    await visit(tmp_path / name, kind="redis", create="t")
    assert (await visit(tmp_path / name))[0] == ["t"]


async def test_a_redis_that_will_not_start_leaves_the_choice_open(tmp_path, monkeypatch):
    program = tmp_path / "redis-server"
    program.write_text("#!/bin/sh\necho missing library; exit 1\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    await refused(tmp_path, "missing library.*--store sqlite")
    assert (await visit(tmp_path, kind="sqlite"))[0] == []


async def test_flags_for_another_store_are_refused(tmp_path, redis_server):
    url = redis_server.url
    await refused(tmp_path / "new", "different stores", url=url, kind="sqlite")
    for name, own, others in [
        ("SQLite", {"kind": "sqlite"}, [{"kind": "redis"}, {"url": url}]),
        ("a private Redis", {"kind": "redis"}, [{"kind": "sqlite"}, {"url": url}]),
        ("Redis at", {"url": url}, [{"kind": "sqlite"}, {"kind": "redis"}, {}]),
    ]:
        await visit(tmp_path / name, create="t", **own)
        for flags in others:
            await refused(tmp_path / name, f"keeps its tables in {name}", **flags)
        assert (await visit(tmp_path / name, **own))[0] == ["t"]


@pytest.mark.parametrize("kind", ["redis", "sqlite"])
async def test_a_second_server_is_kept_out(tmp_path, kind):
    async with open_store(tmp_path, redis_url=None, kind=kind, say=print) as store:
        with pytest.raises(StoreSetupError, match="Another Dropleaf server"):
            await visit(tmp_path)
        await store.ping()


@pytest.mark.parametrize(("kind", "files"), [("redis", "redis"), ("sqlite", "dropleaf.sqlite3")])
async def test_missing_files_are_not_replaced_by_empty_ones(tmp_path, kind, files):
    data = tmp_path / "data"
    await visit(data, kind=kind, create="t")
    shutil.move(data / files, tmp_path / "away")
    await refused(data, "are missing")
    shutil.move(tmp_path / "away", data / files)
    assert (await visit(data))[0] == ["t"]


@pytest.mark.parametrize("kind", ["redis", "sqlite"])
async def test_a_damaged_record_can_be_deleted(tmp_path, kind):
    await visit(tmp_path, kind=kind, create="t")
    (tmp_path / "store.json").write_text("{")
    await refused(tmp_path, "damaged")
    (tmp_path / "store.json").unlink()
    assert (await visit(tmp_path))[0] == ["t"]


@pytest.mark.parametrize(("left", "cause"), [(b"", "is empty"), (b"some other file" * 99, "not a database")])
async def test_a_ruined_sqlite_file_is_left_alone(tmp_path, left, cause):
    await visit(tmp_path, kind="sqlite", create="t")
    (tmp_path / "dropleaf.sqlite3").write_bytes(left)
    await refused(tmp_path, cause)


async def test_an_external_redis_must_be_the_same_one(tmp_path, redis_server):
    await visit(tmp_path / "ours", url=redis_server.url, create="t")
    other = redis_server.url.removesuffix("0") + "1"
    await refused(tmp_path / "ours", "is empty", url=other)
    await visit(tmp_path / "theirs", url=other)
    await refused(tmp_path / "ours", "another server's tables", url=other)
    redis_server.stop()
    await refused(tmp_path / "ours", "Cannot reach", url=redis_server.url)
    with RedisServer(redis_server.folder) as moved:
        assert (await visit(tmp_path / "ours", url=moved.url))[0] == ["t"]


@pytest.mark.parametrize(
    "url",
    [
        "127.0.0.1:{port}",
        "http://127.0.0.1:{port}",
        "redis://:sesame@:{port}",
        "redis://:sesame@127.0.0.1:port",
        "redis://:open/sesame@127.0.0.1:{port}",
        "redis://127.0.0.1:{port}/zero",
        "redis://127.0.0.1:{port}?pasword=sesame",
    ],
)
async def test_a_bad_address_is_refused(tmp_path, url):
    assert "sesame" not in await refused(tmp_path / "new", "not a Redis address", url=url.format(port=free_port()))


async def test_the_password_is_never_shown_or_saved(tmp_path):
    with RedisServer(password="sesame") as server:
        for wrong in (server.url.replace("sesame", "sesame2"), server.url.replace(":sesame@", "")):
            assert "sesame" not in await refused(tmp_path / "new", "password", url=wrong)
        _, said = await visit(tmp_path, url=server.url)
    assert said == [f"Tables are kept in Redis at redis://127.0.0.1:{server.port}/0."]
    assert "sesame" not in await refused(tmp_path, "Cannot reach", url=server.url)
    assert "sesame" not in str(contents(tmp_path))


@pytest.mark.parametrize(
    ("settings", "warning"),
    [
        (["--maxmemory-policy", "allkeys-lru"], "always (it is everysec), maxmemory-policy noeviction (it is allkeys"),
        (["--rename-command", "CONFIG", ""], "does not show its settings"),
    ],
)
async def test_unsafe_settings_get_one_warning(tmp_path, settings, warning):
    with RedisServer(settings=settings) as server:
        _, [_, said] = await visit(tmp_path, url=server.url)
    assert warning in said


async def test_a_folder_that_cannot_be_made_is_refused(tmp_path, redis_server):
    (tmp_path / "file").touch()
    for flags in ({"kind": "sqlite"}, {"kind": "redis"}, {"url": redis_server.url}):
        await refused(tmp_path / "file" / "data", "Cannot use the data folder", **flags)
    assert redis_server.client().dbsize() == 0


async def test_newer_formats_are_refused(tmp_path, redis_server):
    await visit(tmp_path / "sqlite", kind="sqlite")
    with closing(sqlite3.connect(tmp_path / "sqlite/dropleaf.sqlite3")) as database:
        database.execute("PRAGMA user_version = 2")
    await refused(tmp_path / "sqlite", "sqlite3 was written by a newer Dropleaf")
    redis_server.client().hset("dropleaf:meta", "format", 2)
    await refused(tmp_path / "redis", "Redis was written by a newer Dropleaf", url=redis_server.url)
    (tmp_path / "store.json").write_text(json.dumps({"format": 2}))
    await refused(tmp_path, "json was written by a newer Dropleaf")
