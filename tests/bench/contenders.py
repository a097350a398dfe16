"""Three servers that do the same work, and a table of six seats on each. One seat moves; all six must hear of it."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.bench.meters import cpu_seconds, family, is_redis
from tests.support.processes import BareSocket, ServerProcess, seat_table
from tests.support.redis import free_port

RIVALS = Path(__file__).parent / "rivals"
SEATS, TOKENS, SIDE, MOVED = 6, 200, 100, 20
_IDLE_PLUGIN = """from dropleaf import Plugin

plugin = Plugin("{name}", title="{name}", description="It looks at every sum.")


@plugin.hook
def collect_modifiers(query):
    return []
"""


class Party:
    """A subclass sends a move, and tells `arrived` what each seat then hears."""

    def __init__(self):
        self.sockets = []
        self.tokens = [f"t{number}" for number in range(MOVED) if number % 10 != 9]
        self.moves = 0
        self._awaited = self._unreached = self._all_there = None

    async def move(self):
        self.moves += 1
        token = self.tokens[self.moves % len(self.tokens)]
        x, y = self.moves % 89 + 1.5, self.moves % 97 + 1.5
        return await self.timed(self.send_move(token, x, y), (token, x, y))

    async def timed(self, sending, awaited):
        """Seconds from sending until the last seat has it."""
        self._awaited, self._unreached = awaited, set(range(SEATS))
        self._all_there, began = asyncio.get_running_loop().create_future(), time.perf_counter()
        async with asyncio.timeout(30):
            await sending
            return await self._all_there - began

    def arrived(self, seat, what):
        if what == self._awaited:
            self._unreached.remove(seat)  # Hearing it twice is an error too.
            if not self._unreached:
                self._awaited = object()
                self._all_there.set_result(time.perf_counter())

    async def sit(self, http, url, auths, namespace=""):
        def listener(seat):
            return lambda *event: self.heard(seat, *event)

        opening = (BareSocket(listener(seat)).open(http, url, auth, namespace) for seat, auth in enumerate(auths))
        self.sockets = await asyncio.gather(*opening)
        return self

    async def leave(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))


class RelayParty(Party):
    async def send_move(self, token, x, y):
        await self.sockets[1].call("move", {"token": token, "x": x, "y": y})

    def heard(self, seat, _name, moved):
        self.arrived(seat, (moved["token"], moved["x"], moved["y"]))


class BoardGameParty(Party):
    match = ""

    async def send_move(self, token, x, y):
        action = {"type": "MAKE_MOVE", "payload": {"type": "move", "args": [token, x, y], "playerID": "1"}}
        await self.sockets[1].emit("update", action, self.moves - 1, self.match, "1")

    def heard(self, seat, name, _match, state, *_):
        if name == "sync":
            self.arrived(seat, "sync")
        elif name == "update":
            token = self._awaited[0]
            self.arrived(seat, (token, state["G"]["tokens"][token]["x"], state["G"]["tokens"][token]["y"]))

    async def sync(self):
        for seat, socket in enumerate(self.sockets):
            await socket.emit("sync", self.match, str(seat), None, SEATS)


class DropleafParty(Party):
    """A player moves their own tokens, so permission is checked too."""

    player = None

    async def lay_out(self, http, url, tokens=TOKENS):
        self.table, links = await seat_table(http, url, SEATS - 1)
        self.auths = [{"token": link} for link in links]
        await self.come_back(http, url)
        gm = self.sockets[0]
        await gm.do("plugin.preset", preset="everything")
        scene = (await gm.do("scene.create", name="Field", columns=SIDE, rows=SIDE))["id"]
        await gm.do("scene.show", scene=scene)

        def token(number):
            hidden = number % 10 == 9
            owner = self.player if number < MOVED and not hidden else None
            return gm.do("token.create", scene=scene, name=f"Token {number}", x=0.5, y=0.5, hidden=hidden, owner=owner)

        made = await asyncio.gather(*map(token, range(tokens)))
        self.tokens = [made[number]["id"] for number in range(MOVED) if number % 10 != 9]
        return self

    async def come_back(self, http, url):
        return await self.timed(self.sit(http, url, self.auths), "snapshot")

    async def send_move(self, token, x, y):
        await self.sockets[1].do("token.move", token=token, x=x, y=y)

    def heard(self, seat, name, payload):
        if name == "snapshot":
            self.player = payload["seat"] if seat == 1 else self.player
            self.arrived(seat, name)
        elif name == "update":
            for key, patch in payload.get("changes", {}).items():
                assert not (seat and patch and patch.get("hidden")), "A player was sent a hidden token."
                self.arrived(seat, patch and (key, patch.get("x"), patch.get("y")))


@dataclass
class Running:
    pid: int
    url: str
    parties: list

    def cpu(self):
        """Seconds so far: the server's, and its Redis's."""
        members = family(self.pid)
        return tuple(sum(cpu_seconds(pid) for pid in members if is_redis(pid) == wanted) for wanted in (False, True))


@asynccontextmanager
async def dropleaf_process(*flags, idle_plugins=0):
    with tempfile.TemporaryDirectory(prefix="dropleaf-bench-") as folder:
        (plugins := Path(folder, "plugins")).mkdir()
        for name in idle_names(idle_plugins):
            (plugins / f"{name}.py").write_text(_IDLE_PLUGIN.format(name=name))
        flags = ("--store", "redis", "--rate-limit", 0, "--plugin-dir", plugins, *flags)
        async with ServerProcess(Path(folder, "data"), *flags) as server:
            assert any(map(is_redis, family(server.process.pid))), "Its Redis would go uncounted."
            yield server


def idle_names(count):
    return [f"idle_{number}" for number in range(count)]


@asynccontextmanager
async def dropleaf(http, tables, *, flags=(), tokens=TOKENS, log=0, idle_plugins=0, party=DropleafParty):
    async with dropleaf_process(*flags, idle_plugins=idle_plugins) as server:
        await asyncio.sleep(5 if "--workers" in flags else 0)  # The others start after the first says that it is ready.
        room = asyncio.Semaphore(20 if tokens <= TOKENS else 2)

        async def one():
            async with room:
                made = await party().lay_out(http, server.url, tokens)
                for name in idle_names(idle_plugins):
                    await made.sockets[0].do("plugin.enable", plugin=name)
                for _ in range(log):
                    await made.move()
                return made

        yield Running(server.process.pid, server.url, await asyncio.gather(*(one() for _ in range(tables))))


@asynccontextmanager
async def _rival(*command):
    environment = {**os.environ, "NODE_ENV": "production"}
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, env=environment) as process:
        try:
            while b"is ready" not in (line := await asyncio.to_thread(process.stdout.readline)):
                assert line, f"{command} did not start"
            yield process.pid
        finally:
            process.kill()


@asynccontextmanager
async def relay(http, tables):
    url = f"http://127.0.0.1:{(port := free_port())}"
    async with _rival(sys.executable, RIVALS / "relay.py", port) as pid:
        auths = ([{"table": f"table {number}"}] * SEATS for number in range(tables))
        yield Running(pid, url, [await RelayParty().sit(http, url, each) for each in auths])


@asynccontextmanager
async def boardgame(http, tables):
    if not (RIVALS / "node_modules").exists():
        subprocess.run(["npm", "ci", "--ignore-scripts", "--loglevel=error"], cwd=RIVALS, check=True)
    url = f"http://127.0.0.1:{(port := free_port())}"
    async with _rival("node", RIVALS / "boardgame.js", port, TOKENS, SIDE) as pid:
        parties = [await BoardGameParty().sit(http, url, [{}] * SEATS, "/table,") for _ in range(tables)]
        for number, party in enumerate(parties):
            party.match = f"table {number}"
            await party.timed(party.sync(), "sync")
        yield Running(pid, url, parties)
