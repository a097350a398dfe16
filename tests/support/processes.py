"""`dropleaf serve` as a real process, and a bare Socket.IO client that is cheap enough to run by the thousand."""

import asyncio
import os
import signal
import subprocess
import sys

import aiohttp
import orjson

from tests.support.redis import free_port
from tests.support.server import HOST_KEY


class ServerProcess:
    """Its port and its log outlast `stop`."""

    def __init__(self, data_dir, *flags, before_start=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = data_dir.parent / f"server-{self.port}.log"
        self.process = None
        self._before_start = before_start
        self._flags = ["--data-dir", data_dir, "--port", self.port, "--no-browser", *flags]

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.stop()

    async def start(self):
        command = [sys.executable, "-m", "dropleaf", "serve", *map(str, self._flags)]
        # A developer's own settings must not point a test at their real address or Redis.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("DROPLEAF_")}
        environment["DROPLEAF_HOST_KEY"] = HOST_KEY
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, env=environment, preexec_fn=self._before_start
            )
        while b"is ready" not in (line := await asyncio.to_thread(self.process.stdout.readline)):
            assert line, self.log.read_text()
        return self

    async def stop(self, how=signal.SIGTERM):
        """Its exit status."""
        self.process.send_signal(how)
        status = await asyncio.to_thread(self.process.wait)
        self.process.stdout.close()
        return status


async def post(http, url, credential, body):
    async with http.post(url, json=body, headers={"Authorization": f"Bearer {credential}"}) as response:
        assert response.status == 201, await response.text()
        return await response.json()


async def seat_table(http, url, players, ruleset="mystic"):
    """The table's id, and a token for each seat. The GM's is the first."""
    made = await post(http, f"{url}/api/tables", HOST_KEY, {"name": "Test", "ruleset": ruleset})
    orders = ({"invite": made["invite"], "name": f"Player {number}"} for number in range(players))
    seats = [await post(http, f"{url}/api/tables/{made['table']}/seats", "", order) for order in orders]
    return made["table"], [made["gm_token"], *(seat["token"] for seat in seats)]


class BareSocket:
    """`heard(name, payload)` gets each event. When it closes, what is unanswered raises `ConnectionError`."""

    def __init__(self, heard):
        self.heard = heard
        self.socket = self.reading = None
        self._waiting = {}
        self._count = 0

    async def open(self, http, url, auth, namespace=""):
        self._namespace = namespace
        self.socket = await http.ws_connect(f"{url}/socket.io/?EIO=4&transport=websocket", max_msg_size=0)
        await self.socket.receive()
        await self.socket.send_str(f"40{namespace}{orjson.dumps(auth).decode()}")
        if not str((answer := await self.socket.receive()).data).startswith("40"):
            await self.socket.close()
            raise ConnectionError(answer.data)
        self.reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        try:
            async for message in self.socket:
                if (text := message.data) == "2":
                    await self.socket.send_str("3")
                elif isinstance(text, str) and (start := text.find("[")) > 0:
                    if text[1] == "2":
                        self.heard(*orjson.loads(text[start:]))
                    elif not (answer := self._waiting.pop(text[2 + len(self._namespace) : start])).done():
                        answer.set_result(orjson.loads(text[start:])[0])
        except (aiohttp.ClientError, ConnectionError):
            pass
        finally:
            for answer in self._waiting.values():
                if not answer.done():
                    answer.set_exception(ConnectionError())

    async def emit(self, *event, number=""):
        await self.socket.send_frame(
            f"42{self._namespace}{number}".encode() + orjson.dumps(event), aiohttp.WSMsgType.TEXT
        )

    async def call(self, *event):
        if self.reading.done():
            raise ConnectionError
        self._count += 1
        answer = self._waiting[str(self._count)] = asyncio.get_running_loop().create_future()
        try:
            await self.emit(*event, number=self._count)
            return await answer
        finally:
            answer.cancel()

    async def do(self, command, /, **args):
        answer = await self.call("command", {"id": os.urandom(8).hex(), "type": command, "args": args})
        assert answer["ok"], answer
        return answer["result"]

    async def close(self):
        await self.socket.close()
        await self.reading
