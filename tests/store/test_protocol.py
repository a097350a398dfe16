"""One suite, run against both stores."""

import asyncio
import random
from contextlib import asynccontextmanager

import pytest

from dropleaf.store import (
    Commit,
    Committed,
    Conflict,
    Receipt,
    Repeated,
    StoredMessage,
    StoredTable,
    StoreUnavailableError,
    open_store,
)

ODD_TEXT = ["", " ", "a", "A", "a\0b", "a\0c", "{x}", "}:seq", "*", "'; --", "é🎲\r\n", "\ud83c", "1", "01", "x" * 5000]


@pytest.fixture(params=["redis", "sqlite"])
def opened(request, tmp_path):
    @asynccontextmanager
    async def opened():
        async with open_store(tmp_path, redis_url=None, kind=request.param, say=print) as store:
            yield store

    return opened


@pytest.fixture
async def store(opened):
    async with opened() as store:
        yield store


def commit(seq, entities=None, *, table="t", messages=(), receipt=None):
    return Commit(table, seq, entities or {}, messages, b"entry %d" % seq, receipt)


async def test_an_unknown_table_is_empty_everywhere(store):
    await store.ping()
    assert await store.tables() == []
    assert await store.load("t") is None
    assert await store.entity("t", "a") is None
    assert await store.receipt("t", "a") is None
    assert await store.messages("t", before=None, limit=5) == []
    assert await store.messages_by_id("t", ["a"]) == []
    assert await store.entries("t", before=None, limit=5) == []


async def test_commits_survive_reopening_byte_for_byte(opened):
    body = b'{"list":[],"gold":1234567890123456}\xff\0'
    message = StoredMessage("m", 1, body)
    async with opened() as store:
        await store.commit(commit(1, {"a": b"1", "b": b"2"}))
        await store.commit(commit(2, {"a": body, "b": None, "c": b""}, messages=[message], receipt=Receipt("r", body)))
    async with opened() as store:
        assert await store.load("t") == StoredTable(2, {"a": body, "c": b""})
        assert await store.entity("t", "a") == await store.receipt("t", "r") == body
        assert await store.messages("t", before=None, limit=5) == [message]
        assert await store.entries("t", before=None, limit=5) == [b"entry 2", b"entry 1"]


@pytest.mark.parametrize("seq", [0, 1, 2, 4])
async def test_a_conflict_writes_nothing(store, seq):
    await store.commit(commit(1))
    await store.commit(commit(2))
    late = commit(seq, {"a": b"1"}, messages=[StoredMessage("m", 1, b"")], receipt=Receipt("r", b""))
    assert await store.commit(late) == Conflict()
    assert await store.load("t") == StoredTable(2, {})
    assert await store.tables() == ["t"]
    assert await store.receipt("t", "r") is None
    assert await store.messages_by_id("t", ["m"]) == []
    assert len(await store.entries("t", before=None, limit=9)) == 2


@pytest.mark.parametrize("answer", [b"first", b"", b"1"])
async def test_a_repeat_gets_the_first_answer_whatever_its_sequence_number(store, answer):
    await store.commit(commit(1, receipt=Receipt("r", answer)))
    for seq in (1, 2, 9):
        assert await store.commit(commit(seq, {"a": b"1"}, receipt=Receipt("r", b"second"))) == Repeated(answer)
    assert await store.load("t") == StoredTable(1, {})
    assert await store.commit(commit(1, table="other", receipt=Receipt("r", b""))) == Committed()


async def test_tables_are_listed_oldest_first(store):
    names = ["m", "z", "a"]
    await asyncio.gather(*(store.commit(commit(1, table=name)) for name in names))
    assert await store.commit(commit(2, table="never created")) == Conflict()
    await store.commit(commit(2, table="m"))
    assert await store.tables() == names


async def test_any_text_is_a_distinct_id(store):
    bodies = {text: b"%d" % number for number, text in enumerate(ODD_TEXT)}
    messages = [StoredMessage(text, int(body), body) for text, body in bodies.items()]
    for table in ODD_TEXT:
        assert await store.commit(commit(1, bodies, table=table, messages=messages)) == Committed()
    assert await store.tables() == ODD_TEXT
    for seq, (text, body) in enumerate(bodies.items(), 2):
        assert await store.commit(commit(seq, table="a", receipt=Receipt(text, body))) == Committed()
    assert {text: await store.receipt("a", text) for text in ODD_TEXT} == bodies
    assert (await store.load("\ud83c")).entities == bodies
    assert await store.messages_by_id("{x}", [*ODD_TEXT, "absent"]) == messages


async def test_messages_page_by_position_and_are_replaced_in_place(store):
    top = 2**53 - 1
    first, second, third = (StoredMessage(f"m{n}", top - n, b"old") for n in (2, 1, 0))
    await store.commit(commit(1, messages=[second, third, first]))
    await store.commit(commit(2, messages=[StoredMessage(second.id, 5, b"new")]))
    second = StoredMessage(second.id, second.position, b"new")
    assert await store.messages("t", before=None, limit=2) == [third, second]
    assert await store.messages("t", before=top, limit=9) == [second, first]
    assert await store.messages("t", before=first.position, limit=9) == []
    assert await store.messages_by_id("t", []) == []


@pytest.mark.parametrize(
    ("before", "limit", "expected"),
    [
        (None, 2, [4, 3]),
        (4, 2, [3, 2]),
        (2, 9, [1]),
        (1, 9, []),
        (-5, 9, []),
        (10**30, 1, [4]),
        (3, 0, []),
        (3, -1, []),
    ],
)
async def test_pages_of_log_and_messages(store, before, limit, expected):
    for seq in range(1, 5):
        await store.commit(commit(seq, messages=[StoredMessage(str(seq), seq, b"")]))
    assert await store.entries("t", before=before, limit=limit) == [b"entry %d" % seq for seq in expected]
    assert [message.position for message in await store.messages("t", before=before, limit=limit)] == expected


async def test_one_commit_holds_a_full_table(store):
    entities = {f"e{n}": b'{"kind":"token","x":%d}' % n for n in range(100_000)}
    assert await store.commit(commit(1, entities)) == Committed()
    assert await store.load("t") == StoredTable(1, entities)
    assert await store.commit(commit(2, dict.fromkeys(list(entities)[1:]))) == Committed()
    assert await store.load("t") == StoredTable(2, {"e0": entities["e0"]})


async def test_a_caller_that_gives_up_does_not_disturb_the_others(store):
    waiting = [asyncio.create_task(store.commit(commit(1, table=name))) for name in "abc"]
    await asyncio.sleep(0)
    waiting[1].cancel()
    assert [await waiting[0], await waiting[2]] == [Committed(), Committed()]


async def test_closing_finishes_waiting_commits_and_refuses_later_ones(opened):
    async with opened() as store:
        waiting = asyncio.create_task(store.commit(commit(1)))
        await asyncio.sleep(0)
    assert await waiting == Committed()
    with pytest.raises(StoreUnavailableError):
        await store.commit(commit(2))


@pytest.mark.parametrize("seed", range(3))
async def test_racing_commits_match_a_model_that_takes_them_in_order(store, seed):
    chance = random.Random(seed)
    seqs, entities, receipts = {"a": 0, "b": 0}, {"a": {}, "b": {}}, {}
    for _ in range(30):
        batch, expected = [], []
        for _ in range(chance.randint(1, 12)):
            table = chance.choice("ab")
            changes = {name: chance.choice([None, chance.randbytes(3)]) for name in chance.sample("uvwxyz", 3)}
            receipt = chance.choice([None, Receipt(str(chance.randrange(40)), chance.randbytes(3))])
            seq = seqs[table] + chance.choice([0, 1, 1, 1, 2])
            messages = [StoredMessage(f"{seq}.{n}", seq * 4 + n, b"") for n in range(chance.randrange(3))]
            batch.append(commit(seq, changes, table=table, messages=messages, receipt=receipt))
            if receipt and (table, receipt.key) in receipts:
                expected.append(Repeated(receipts[table, receipt.key]))
            elif seq != seqs[table] + 1:
                expected.append(Conflict())
            else:
                expected.append(Committed())
                seqs[table] = seq
                entities[table] = {name: body for name, body in (entities[table] | changes).items() if body}
                if receipt:
                    receipts[table, receipt.key] = receipt.body
        assert await asyncio.gather(*map(store.commit, batch)) == expected
    for table in "ab":
        assert await store.load(table) == StoredTable(seqs[table], entities[table])
