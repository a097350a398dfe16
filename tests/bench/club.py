"""One process with a whole club on it: how long commands take, a wave of reconnections, and memory."""

import asyncio
import gc
import random
import statistics
import time

from tests.bench.contenders import SEATS, DropleafParty, dropleaf
from tests.bench.meters import megabytes, percentile, until_unloaded

CLUBS, SECONDS, RECONNECTING = (100, 500), 60, 1000
HOUR, EVENINGS, TABLES_AN_EVENING = 3600, 6, 4


class PlayingParty(DropleafParty):
    """Of ten commands, seven are moves, two are chat, and one is an attack. The GM answers its prompts as well."""

    def __init__(self):
        super().__init__()
        self.prompts = []

    async def lay_out(self, http, url, tokens):
        await super().lay_out(http, url, tokens)
        gm = self.sockets[0]
        self.hero = (await gm.do("character.sample", name="Hero", owner=self.player))["id"]
        self.foe = (await gm.do("character.sample", name="Foe"))["id"]
        return self

    async def act(self, chance):
        """The time that each command took."""
        if (draw := chance.random()) < 0.7:
            return [await self.move()]
        gm, player = self.sockets[:2]
        if draw < 0.9:
            return [await self.timed(player.do("chat.send", text="I look behind the crates."), "message")]
        # Overridden, so that a hero who fumbles and falls can go on attacking.
        waits = [
            await self.timed(gm.do("combat.attack", attacker=self.hero, target=self.foe, override=True), "message")
        ]
        while self.prompts:
            waits.append(await self.timed(gm.do("prompt.answer", prompt=self.prompts.pop()), "message"))
        return waits

    def heard(self, seat, name, payload):
        super().heard(seat, name, payload)
        if name == "update" and "messages" in payload:
            changes = payload.get("changes", {}) if seat == 0 else {}
            self.prompts += [key for key, patch in changes.items() if patch and patch.get("kind") == "prompt"]
            self.arrived(seat, "message")


async def club(http):
    for tables in CLUBS:
        await _club_of(http, tables)


async def _club_of(http, tables):
    async with dropleaf(http, tables, party=PlayingParty) as running:
        await _play_for(running, 10)  # To warm up.
        gc.disable()  # A pause here would be taken for the server's.
        before, waits = running.cpu(), await _play_for(running, SECONDS)
        gc.enable()
        server, redis = ((now - then) / SECONDS for now, then in zip(running.cpu(), before, strict=True))
        print(
            f"{tables} tables, {tables * SEATS} sockets, {len(waits)} commands in {SECONDS} s: "
            f"median {statistics.median(waits) * 1000:.1f} ms, p99 {percentile(waits, 99) * 1000:.1f} ms, "
            f"slowest {max(waits) * 1000:.0f} ms, {megabytes(running.pid):.0f} MB; "
            f"the server took {server:.0%} of a core, and Redis {redis:.1%}"
        )
        leaving = running.parties[: -(-RECONNECTING // SEATS)]
        await asyncio.gather(*(party.leave() for party in leaving))
        began = time.perf_counter()
        await asyncio.gather(*(party.come_back(http, running.url) for party in leaving))
        print(f"{len(leaving) * SEATS} seats reconnecting: all had a snapshot in {time.perf_counter() - began:.1f} s")


async def _play_for(running, seconds):
    """A command that is sent late, behind its table's last, is timed from when it was due."""
    began, waits = time.perf_counter(), []

    async def keep_playing(party, chance):
        offset = chance.random()
        for second in range(seconds):
            late = time.perf_counter() - (began + offset + second)
            await asyncio.sleep(-late)
            waits.extend([max(late, 0) + wait for wait in await party.act(chance)])

    seeds = (random.Random(f"{seconds} {at}") for at in range(len(running.parties)))
    await asyncio.gather(*map(keep_playing, running.parties, seeds))
    return waits


async def memory(http):
    """Each evening, new tables play an hour's commands as fast as they can, and are then unloaded."""
    async with dropleaf(http, 0, flags=("--limit", "idle_seconds=1")) as running:
        sizes = [megabytes(running.pid)]

        async def evening(chance):
            party = await PlayingParty().lay_out(http, running.url, 200)
            for number in range(HOUR):
                await party.act(chance)
                if number % 20 == 0:
                    await party.sockets[0].do("combat.set_health", character=party.foe, value=50)
            await party.leave()

        for _ in range(EVENINGS):
            await asyncio.gather(*(evening(random.Random(seed)) for seed in range(TABLES_AN_EVENING)))
            await until_unloaded(http, running.url)
            sizes.append(megabytes(running.pid))
        print(f"MB at the start, and after each {HOUR * TABLES_AN_EVENING} commands:", *map(round, sizes))
