"""What a process has used, as Linux counts it."""

import asyncio
import os
import statistics
from pathlib import Path

from tests.support.server import HOST_KEY

_TICK = os.sysconf("SC_CLK_TCK")


def family(pid):
    """A process and all that it has started: a server's workers, and its private Redis."""
    children = (child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split())
    return [pid, *(member for child in children for member in family(int(child)))]


def is_redis(pid):
    return Path(f"/proc/{pid}/comm").read_text().startswith(("redis", "valkey"))


def cpu_seconds(pid):
    """User and system time, with that of the children which have ended."""
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15])) / _TICK


def busy_seconds(pid):
    """The main thread's time on a processor, to the nanosecond."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


def megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def percentile(values, rank):
    return statistics.quantiles(values, n=100)[rank - 1]


async def until_unloaded(http, url):
    while True:
        async with http.get(f"{url}/metrics", headers={"Authorization": f"Bearer {HOST_KEY}"}) as answer:
            [line] = [each for each in (await answer.text()).splitlines() if each.startswith("dropleaf_tables_loaded")]
        if not float(line.split()[-1]):
            return
        await asyncio.sleep(0.2)
