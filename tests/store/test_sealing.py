"""Old log and chat leave Redis for files, and read the same from there."""

import random

import pytest

from dropleaf.store import Commit, StoredMessage, open_store, redis_history


@pytest.fixture
async def store(shared_redis, tmp_path, monkeypatch):
    monkeypatch.setattr(redis_history, "KEPT", 7)
    monkeypatch.setattr(redis_history, "PER_FILE", 5)
    with shared_redis.client() as client:
        client.flushall()
    async with open_store(tmp_path, redis_url=shared_redis.url, kind=None, say=lambda _: None) as opened:
        yield opened


async def play(store, commits):
    """Some commits change an earlier message, and sealing runs at random."""
    chance, messages = random.Random(1), {}
    for seq in range(1, commits + 1):
        at = chance.choice([*messages, *[seq] * 2 * seq])
        messages[at] = StoredMessage(f"m{at:03}", at, b"body\n%d" % seq)
        await store.commit(Commit("t", seq, {}, [messages[at]], b"entry %d" % seq))
        if chance.random() < 0.3:
            await store._history.seal("t")
    return [messages[at] for at in sorted(messages, reverse=True)]


async def test_every_page_reads_as_if_nothing_were_sealed(store, shared_redis):
    messages = await play(store, 60)
    await store._history.seal("t")
    with shared_redis.client() as client:
        assert client.xlen("dropleaf:{t}:log") < 20
        assert client.hlen("dropleaf:{t}:messages") < len(messages) - 15
    for before in (None, *range(1, 63, 3)):
        for limit in (1, 6, 100):
            seqs = range(min(before or 61, 61) - 1, 0, -1)[:limit]
            assert await store.entries("t", before=before, limit=limit) == [b"entry %d" % seq for seq in seqs]
            older = [each for each in messages if before is None or each.position < before]
            assert await store.messages("t", before=before, limit=limit) == older[:limit]
    assert await store.messages_by_id("t", ["none", *(each.id for each in messages)]) == messages
    assert (await store.tail("t", 1))[0].seq > 2


async def test_a_damaged_file_is_named_and_the_rest_still_reads(store, tmp_path):
    await play(store, 30)
    [first] = tmp_path.glob("history/v1/t/log-1-*")
    first.write_bytes(first.read_bytes()[:30])
    assert await store.damage("t") == [first.name]
    assert await store.entries("t", before=None, limit=99) == [b"entry %d" % seq for seq in range(30, 5, -1)]
    await store.erase("t")
    assert (list(tmp_path.glob("history/v1/*")), await store.tables()) == ([], [])


async def test_nothing_leaves_redis_if_the_file_cannot_be_written(store, tmp_path):
    (tmp_path / "history").write_text("in the way")
    await store.stage("t", {seq: b"%d" % seq for seq in range(1, 41)}, [])
    assert len(await store.entries("t", before=None, limit=99)) == 40
