"""The CPU that a token move costs. All the servers stay up and take turns, so that noise falls on each alike."""

import asyncio
import random
import statistics
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial

from tests.bench import chart
from tests.bench.contenders import TOKENS, boardgame, dropleaf, relay
from tests.bench.meters import cpu_seconds, family, is_redis, percentile

TABLES, ROUNDS, SECONDS, PACE = 20, 15, 2, 10


@dataclass
class Cost:
    server: float  # Microseconds a move.
    redis: float
    per_second: float
    p99: float  # Milliseconds to the last seat.

    @property
    def total(self):
        return self.server + self.redis


async def play(running, seconds, pace=None):
    """Without a pace, each table moves again as soon as its last move has reached every seat."""
    before, began, waits = running.cpu(), time.perf_counter(), []

    async def keep_moving(party, chance):
        due = began + (chance.random() / pace if pace else 0)
        while max(due, now := time.perf_counter()) < began + seconds:
            if pace:
                await asyncio.sleep(due - now)
                due += chance.uniform(0.5, 1.5) / pace
            waits.append(await party.move())

    await asyncio.gather(*(keep_moving(party, random.Random(at)) for at, party in enumerate(running.parties)))
    spent = ((now - then) / len(waits) * 1e6 for now, then in zip(running.cpu(), before, strict=True))
    return Cost(*spent, len(waits) / (time.perf_counter() - began), percentile(waits, 99) * 1000)


async def interleave(servers, pace=None):
    """Prints each server's medians, and its ratio to the first as the median of the rounds' ratios."""
    rounds = {name: [] for name in servers}
    for running in servers.values():
        await play(running, SECONDS)  # To warm up.
    for _ in range(ROUNDS):
        for name, running in servers.items():
            rounds[name].append(await play(running, SECONDS * (2 if pace else 1), pace))
    print(f"{f'At {pace} moves a second a table' if pace else 'At saturation'}: medians of {ROUNDS} rounds")
    first, totals = next(iter(rounds.values())), {}
    for name, costs in rounds.items():
        totals[name], redis, rate, p99 = (
            statistics.median(getattr(cost, field) for cost in costs)
            for field in ("total", "redis", "per_second", "p99")
        )
        ratios = sorted(cost.total / base.total for cost, base in zip(costs, first, strict=True))
        print(
            f"  {name:22}{totals[name]:6.0f} µs a move ({redis:3.0f} in Redis) {rate:6.0f} a second, p99 {p99:5.1f} ms,"
            f" ratio {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        )
    return totals


async def compare(http, contenders, *paces):
    async with AsyncExitStack() as stack:
        servers = {name: await stack.enter_async_context(start(http, TABLES)) for name, start in contenders.items()}
        totals = [await interleave(servers, pace) for pace in paces]
        for name, running in servers.items():
            if (
                len(processes := [pid for pid in family(running.pid) if not is_redis(pid) and cpu_seconds(pid) >= 1])
                > 1
            ):
                print(f"  {name}: CPU seconds of each process", *(round(cpu_seconds(pid)) for pid in processes))
        return totals


async def rivals(http):
    contenders = {"Dropleaf": dropleaf, "Bare relay": relay, "boardgame.io": boardgame}
    saturated, paced = await compare(http, contenders, None, PACE)
    chart.draw({"CPU a move, at saturation": saturated, f"CPU a move, at {PACE} a second a table": paced})


async def growth(http):
    """A table as laid out has a little over `TOKENS` entries in its log."""
    variants = {
        "As usual": dropleaf,
        "10 times the tokens": partial(dropleaf, tokens=10 * TOKENS),
        "100 times the log": partial(dropleaf, log=100 * TOKENS),
        "50 more plugins": partial(dropleaf, idle_plugins=50),
    }
    await compare(http, variants, None)


async def workers(http):
    await compare(http, {"One worker": dropleaf, "Two workers": partial(dropleaf, flags=("--workers", 2))}, None)
