"""Times opening a table that has a million log entries, beside a young one, on a real server.

Run it with `python -m tests.bench.long_log`. Each entry is a copy of a real line of chat. The young table has 1,000, so
both snapshots hold a full page of chat. The two are opened in turn, and leave memory between runs.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import aiohttp
import orjson

from dropleaf.engine.outcome import MESSAGES_PER_COMMIT
from dropleaf.live.records import stored_message
from dropleaf.store import StoredTable, open_store
from tests.bench.meters import until_unloaded
from tests.support.processes import BareSocket, ServerProcess, seat_table

RUNS = 9
YOUNG = 1000
PAGE = 1000
LIMITS = ("--limit", "idle_seconds=1", "--limit", "backups_kept=0")


async def sit(http, url, token):
    seated = asyncio.get_running_loop().create_future()
    socket = BareSocket(lambda name, payload: name == "snapshot" and seated.set_result(payload))
    await socket.open(http, url, {"token": token})
    return socket, await seated


async def lengthen(store, table, length):
    stored = await store.load(table)
    entry = orjson.loads((await store.entries(table, before=None, limit=1))[0])
    message = orjson.loads((await store.messages(table, before=None, limit=1))[0].body)
    await store.erase(table)
    for first in range(1, length + 1, PAGE):
        ids = {seq: f"{seq:07x}000010000" for seq in range(first, min(first + PAGE, length + 1))}
        await store.stage(
            table,
            {seq: orjson.dumps(entry | {"seq": seq, "messages": [key]}) for seq, key in ids.items()},
            [stored_message(message | {"id": key, "position": seq * MESSAGES_PER_COMMIT}) for seq, key in ids.items()],
        )
    await store.establish(table, StoredTable(length, stored.entities))


async def measure(folder, kind, entries):
    tables, times = {}, defaultdict(list)
    async with aiohttp.ClientSession() as http:
        async with ServerProcess(folder, "--store", kind) as server:
            for length in (YOUNG, entries):
                table, [token] = tables[length] = await seat_table(http, server.url, 0)
                socket, _ = await sit(http, server.url, token)
                await socket.do("chat.send", text="I look behind the door. [[1d20]]")
                await socket.close()
        async with open_store(folder, redis_url=None, kind=None, say=lambda _: None) as store:
            for length, (table, _) in tables.items():
                await lengthen(store, table, length)
        async with ServerProcess(folder, *LIMITS) as server:
            for _ in range(RUNS):
                for length, (_, [token]) in tables.items():
                    await until_unloaded(http, server.url)
                    start = time.perf_counter()
                    socket, snapshot = await sit(http, server.url, token)
                    times[length].append(1000 * (time.perf_counter() - start))
                    assert snapshot["seq"] == length
                    await socket.close()
    for length, taken in times.items():
        print(f"{kind}, {length:,} entries: opens in {statistics.median(taken):.0f} ms, the median of {RUNS} runs")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1_000_000)
    parser.add_argument("--store", choices=["redis", "sqlite"], default="redis")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(asyncio.wait_for(measure(Path(scratch) / "data", args.store, args.entries), 1800))
