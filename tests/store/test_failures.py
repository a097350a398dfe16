"""Crashes, outages and the passing of time."""

import asyncio
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest
import redis

from dropleaf.store import (
    RECEIPT_SECONDS,
    Commit,
    Committed,
    Receipt,
    StoredMessage,
    StoredTable,
    StoreUnavailableError,
    open_store,
)

# Commits without pause, printing each number once it is stored. After Ctrl-C it makes 50 more and closes.
WRITER = """
import asyncio, pathlib, signal, sys
from dropleaf.store import Commit, open_store

async def main():
    seq, last = 0, None
    def finish():
        nonlocal last
        last = seq + 50
    asyncio.get_running_loop().add_signal_handler(signal.SIGINT, finish)
    async with open_store(pathlib.Path(sys.argv[1]), redis_url=None, kind=sys.argv[2], say=str) as store:
        while seq != last:
            seq += 1
            await store.commit(Commit("t", seq, dict.fromkeys("abc", b"%d" % seq), [], b"%d" % seq))
            print(seq, flush=True)
asyncio.run(main())
"""


@contextmanager
def writer(folder, kind):
    command = [sys.executable, "-c", WRITER, folder, kind]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        try:
            for seq in range(1, 21):
                assert int(process.stdout.readline()) == seq
            yield process
        finally:
            process.kill()


def opened(folder, *, url=None, kind=None, say=print):
    return open_store(folder, redis_url=url, kind=kind, say=say)


def commit(seq):
    return Commit("t", seq, {"a": b"%d" % seq}, [StoredMessage("m", 1, b"")], b"", Receipt(str(seq), b"answer"))


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)


@pytest.fixture
def data(tmp_path, monkeypatch):
    """A data folder, from which the private Redis's socket has a short relative path."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


def private_client():
    return redis.Redis(unix_socket_path="redis/redis.sock", protocol=2, retry=None)


@pytest.mark.parametrize("kind", ["redis", "sqlite"])
async def test_a_killed_server_loses_no_answered_commit(data, kind):
    with writer(data, kind) as process:
        process.kill()
        answered = int([20, *process.stdout.read().split()][-1])
    async with opened(data) as store:
        table = await store.load("t")
        assert table.seq in (answered, answered + 1)
        assert table.entities == dict.fromkeys("abc", b"%d" % table.seq)
        assert await store.entries("t", before=None, limit=1) == [b"%d" % table.seq]
        assert await store.tables() == ["t"]


async def test_the_private_redis_does_not_outlive_a_killed_server(data):
    with writer(data, "redis"):
        assert (data / "redis/redis.sock").exists()
    await until(lambda: not (data / "redis/redis.sock").exists())


def test_ctrl_c_lets_the_last_commits_finish(data):
    with writer(data, "redis") as process:
        os.killpg(process.pid, signal.SIGINT)
        assert len(process.stdout.read().split()) >= 50
        assert process.wait() == 0
    assert not (data / "redis/redis.sock").exists()


async def test_the_private_redis_is_durable_has_no_port_and_is_started_again(data):
    said = []
    async with opened(data, kind="redis", say=said.append) as store:
        await store.commit(commit(1))
        with private_client() as client:
            wanted = {"port": "0", "appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
            assert client.config_get("*").items() >= wanted.items()
            os.kill(client.info()["process_id"], signal.SIGKILL)
        await until(lambda: "was started again" in said[-1])
        assert await store.commit(commit(2)) == Committed()
        assert await store.load("t") == StoredTable(2, {"a": b"2"})


async def test_an_outage_is_reported_and_passes(data, redis_server):
    async with opened(data, url=redis_server.url) as store:
        await store.commit(commit(1))
        redis_server.kill()
        for attempt in (store.commit(commit(2)), store.load("t"), store.ping(), store.tables()):
            with pytest.raises(StoreUnavailableError):
                await attempt
        redis_server.start()
        assert await store.commit(commit(2)) == Committed()


async def test_a_restart_while_idle_goes_unnoticed(data, redis_server):
    async with opened(data, url=redis_server.url) as store:
        await asyncio.gather(store.commit(commit(1)), *(store.tables() for _ in range(8)))
        await asyncio.to_thread(redis_server.restart)
        assert await store.commit(commit(2)) == Committed()
        assert await asyncio.gather(*(store.tables() for _ in range(8))) == [["t"]] * 8


async def test_a_full_redis_refuses_the_whole_commit(data, redis_server):
    async with opened(data, url=redis_server.url) as store:
        await store.commit(commit(1))
        redis_server.client().config_set("maxmemory", 1)
        with pytest.raises(StoreUnavailableError, match="maxmemory"):
            await store.commit(commit(2))
        redis_server.client().config_set("maxmemory", 0)
        assert await store.load("t") == StoredTable(1, {"a": b"1"})
        assert await store.commit(commit(2)) == Committed()


@pytest.mark.parametrize("key", ["entities", "log", "messages", "positions"])
async def test_an_overwritten_key_leaves_nothing_half_applied(data, redis_server, key):
    client = redis_server.client()
    async with opened(data, url=redis_server.url) as store:
        await store.commit(commit(1))
        client.set(f"dropleaf:{{t}}:{key}", "foreign")
        before = {name: client.dump(name) for name in client.scan_iter()}
        with pytest.raises(StoreUnavailableError):
            await store.commit(commit(2))
        assert {name: client.dump(name) for name in client.scan_iter()} == before


async def test_sqlite_rolls_back_a_commit_that_fails_midway(data):
    async with opened(data, kind="sqlite") as store:
        await store.commit(commit(1))
        with closing(sqlite3.connect(data / "dropleaf.sqlite3")) as database:
            database.execute("CREATE TRIGGER disk BEFORE INSERT ON receipts BEGIN SELECT RAISE(FAIL, 'full'); END")
            with pytest.raises(StoreUnavailableError, match="full"):
                await store.commit(commit(2))
            database.execute("DROP TRIGGER disk")
        assert await store.load("t") == StoredTable(1, {"a": b"1"})
        assert await store.commit(commit(2)) == Committed()


async def test_waiting_commits_share_one_script_call_and_their_receipts_expire(data, redis_server):
    client = redis_server.client()
    async with opened(data, url=redis_server.url) as store:
        await store.commit(commit(1))
        client.config_resetstat()
        await asyncio.gather(*(store.commit(commit(seq)) for seq in range(2, 50)))
    assert client.info("commandstats")["cmdstat_evalsha"]["calls"] == 1
    assert RECEIPT_SECONDS / 2 < client.ttl("dropleaf:{t}:receipt:49") <= RECEIPT_SECONDS


async def test_sqlite_receipts_expire_and_are_swept(data, monkeypatch):
    async with opened(data, kind="sqlite") as store:
        await store.commit(commit(1))
        later = time.time() + RECEIPT_SECONDS + 1
        monkeypatch.setattr(time, "time", lambda: later)
        assert await store.receipt("t", "1") is None
        await store.commit(commit(2))
    with closing(sqlite3.connect(data / "dropleaf.sqlite3")) as database:
        assert database.execute("SELECT key FROM receipts").fetchall() == [(b"2",)]
