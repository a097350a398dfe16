"""Many seats play one table while servers and Redis are killed, replies are lost and sockets drop.

Run a long one with `python -m tests.faults.storm --kills 200`. It stays on loopback and stops by itself.
"""

import argparse
import asyncio
import random
import signal
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import aiohttp

from dropleaf.engine.patches import patched
from tests.support.processes import BareSocket, ServerProcess, seat_table
from tests.support.redis import RedisServer, free_port

KILLS = ("kill a server", "kill Redis")
FAULTS = (*KILLS, "lose replies", "drop sockets", "restart a server")


class LossyLink:
    """Between the servers and Redis. Commands still arrive while it is deaf, and their replies do not."""

    def __init__(self, port):
        self.port = free_port()
        self._target = port
        self._deaf = False
        self._writers = set()

    async def start(self):
        return await asyncio.start_server(self._join, "127.0.0.1", self.port)

    async def lose_replies(self):
        self._deaf = True
        await asyncio.sleep(0.15)
        self.cut()
        self._deaf = False

    def cut(self):
        for writer in list(self._writers):
            writer.transport.abort()

    async def _join(self, reader, writer):
        with suppress(OSError):
            from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self._target)
            await asyncio.gather(self._pump(reader, to_redis, False), self._pump(from_redis, writer, True))
        writer.close()

    async def _pump(self, reader, writer, are_replies):
        self._writers.add(writer)
        with suppress(OSError):
            while data := await reader.read(65536):
                if not (are_replies and self._deaf):
                    writer.write(data)
        self._writers.discard(writer)
        writer.close()


class Seat:
    """It does as a browser does: builds its picture from updates, and sends a command again until it is answered."""

    def __init__(self, http, servers, token, seed):
        self.entities, self.messages, self.seq, self.socket = {}, {}, 0, None
        self.acknowledged = []
        self.faults = []
        self._http, self._servers, self._token, self._random = http, servers, token, random.Random(seed)
        self._seated = asyncio.Event()

    def _heard(self, name, payload):
        if name == "snapshot":
            self.entities, self.messages = payload["entities"], {}
            self._seated.set()
        if name in ("snapshot", "update"):
            if payload["seq"] < self.seq + (name == "update"):
                self.faults.append(f"{name} {payload['seq']} came after {self.seq}")
            self.seq = payload["seq"]
            self.messages |= {message["id"]: message for message in payload.get("messages", ())}
            for key, patch in payload.get("changes", {}).items():
                if (entity := patched(self.entities.pop(key, None), patch)) is not None:
                    self.entities[key] = entity

    async def sit(self):
        while self.socket is None or self.socket.reading.done() or not self._seated.is_set():
            if self.socket is None or self.socket.reading.done():
                self._seated.clear()
                with suppress(aiohttp.ClientError, OSError):
                    url = self._random.choice(self._servers).url
                    self.socket = await BareSocket(self._heard).open(self._http, url, {"token": self._token})
            await asyncio.sleep(0.02)

    async def send(self, command_id, command, **args):
        while True:
            await self.sit()
            with suppress(aiohttp.ClientError, OSError):
                answer = await self.socket.call("command", {"id": command_id, "type": command, "args": args})
                if answer["ok"]:
                    return answer
                assert answer["error"]["code"] in ("busy", "store_unavailable"), answer
            await asyncio.sleep(0.05)

    async def play(self, name, token, stop):
        while not stop.is_set():
            text, draw = f"{name}-{len(self.acknowledged)}", self._random.random()
            if draw < 0.5:
                await self.send(text, "token.move", token=token, x=len(self.acknowledged) / 10_000 + 1, y=2)
            else:
                await self.send(text, "chat.send", text=("/w gm " if draw < 0.6 else "") + f"{text} é “&” 🎲 [[1d6]]")
            self.acknowledged.append(text if draw >= 0.5 else len(self.acknowledged) / 10_000 + 1)
            await asyncio.sleep(self._random.uniform(0, 0.06))


async def _whole_log(http, url, table, token):
    messages, query = [], {}
    while True:
        async with http.get(
            f"{url}/api/tables/{table}/messages", params=query, headers={"Authorization": f"Bearer {token}"}
        ) as answer:
            if not (page := (await answer.json())["messages"]):
                return messages
        messages, query = page + messages, {"before": page[0]["id"]}


async def _check(http, servers, table, tokens, seats, pieces, first_seq):
    last = await seats[0].send("last", "chat.send", text="The end")
    said = Counter(message["text"].split()[0] for message in await _whole_log(http, servers[0].url, table, tokens[0]))
    assert said == Counter(["The", *(each for seat in seats for each in seat.acknowledged if isinstance(each, str))])
    assert last["seq"] == first_seq + sum(len(seat.acknowledged) for seat in seats) + 1
    for seat, token, piece in zip(seats, tokens, pieces, strict=True):
        while seat.seq < last["seq"]:
            await seat.sit()
            await asyncio.sleep(0.02)
        await (fresh := Seat(http, servers, token, 0)).sit()
        assert (seat.entities, seat.faults) == (fresh.entities, [])
        assert fresh.messages.items() <= seat.messages.items()
        assert seat.entities[piece]["x"] == [0, *(each for each in seat.acknowledged if isinstance(each, float))][-1]
        await fresh.socket.close()


async def storm(folder, faults, *, seed, store="shared", players=7):
    """`store` is "shared" (two servers on one Redis), "redis" (one with its private Redis) or "sqlite"."""
    chance, stop, flags = random.Random(seed), asyncio.Event(), ["--rate-limit", 0]
    async with AsyncExitStack() as stack:
        if store == "shared":
            redis = stack.enter_context(RedisServer(folder / "redis", password="for-the-test"))
            stack.callback((link := LossyLink(redis.port)).cut)
            stack.callback((await link.start()).close)
            flags += ["--redis-url", redis.url.replace(str(redis.port), str(link.port))]
        servers = [
            await stack.enter_async_context(
                ServerProcess(folder / "data", *flags, "--store", store.replace("shared", "redis"))
            )
            for _ in range(2 if store == "shared" else 1)
        ]
        http = await stack.enter_async_context(aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)))
        table, tokens = await seat_table(http, servers[0].url, players)
        seats = [Seat(http, servers, token, seed + number) for number, token in enumerate(tokens)]
        scene = (await seats[0].send("scene", "scene.create", name="Field", columns=99, rows=9))["result"]["id"]
        made = await seats[0].send("show", "scene.show", scene=scene)
        owners, pieces = sorted(key for key, each in seats[0].entities.items() if each["kind"] == "seat"), []
        for owner in owners:
            made = await seats[0].send(owner, "token.create", scene=scene, name="Piece", x=0, y=0, owner=owner)
            pieces.append(made["result"]["id"])
        playing = [asyncio.create_task(seat.play(f"s{n}", pieces[n], stop)) for n, seat in enumerate(seats)]
        stack.callback(lambda: [task.cancel() for task in playing])
        for fault in faults:
            before, server = sum(len(seat.acknowledged) for seat in seats), chance.choice(servers)
            async with asyncio.timeout(60):  # Play must resume unaided, so that each fault lands in the midst of it.
                while sum(len(seat.acknowledged) for seat in seats) < before + 25:
                    await asyncio.sleep(chance.uniform(0, 0.05))
            if fault in ("kill a server", "restart a server"):
                status = await server.stop(signal.SIGKILL if fault in KILLS else signal.SIGTERM)
                assert status == (-signal.SIGKILL if fault in KILLS else 0), (status, server.log.read_text()[-2000:])
                await server.start()
            elif fault == "kill Redis":
                await asyncio.to_thread(redis.restart)
            elif fault == "lose replies":
                await link.lose_replies()
            else:
                for seat in chance.sample(seats, 3):
                    seat.socket.socket._response.close()  # With no goodbye.
        stop.set()
        async with asyncio.timeout(120):
            await asyncio.gather(*playing)
            await _check(http, servers, table, tokens, seats, pieces, made["seq"])
        assert [
            line for server in servers for line in server.log.read_text().splitlines() if '"level":"error"' in line
        ] == []
    return sum(len(seat.acknowledged) for seat in seats)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--store", choices=["shared", "redis", "sqlite"], default="shared")
    args, faults = parser.parse_args(), []
    chance, possible = random.Random(args.seed), FAULTS if args.store == "shared" else (KILLS[0], *FAULTS[3:])
    while sum(fault in KILLS for fault in faults) < args.kills:
        faults += chance.choices(possible, [1 if fault == "restart a server" else 4 for fault in possible])
    with tempfile.TemporaryDirectory() as folder:
        count = asyncio.run(storm(Path(folder), faults, seed=args.seed, store=args.store))
    print(f"{dict(Counter(faults))}: each of {count:,} acknowledged commands is there exactly once.")


if __name__ == "__main__":
    main()
