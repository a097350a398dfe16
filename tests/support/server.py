"""A real server in the test's own event loop, on a real Redis, with dice that the test can script."""

import asyncio
import json
import secrets
from contextlib import AsyncExitStack

import aiohttp
import socketio
from aiohttp import web

from dropleaf.dice import ScriptedDice, SeededDice
from dropleaf.engine.limits import Limits
from dropleaf.engine.patches import patched
from dropleaf.store import open_store
from dropleaf.tabletop import load_catalog
from dropleaf.web.app import LOBBY, create_app
from dropleaf.web.site import Hosting
from tests.support.redis import free_port

HOST_KEY = "test-host-key"


class Server:
    """`restart` keeps the port and the store, and nothing that was in memory."""

    def __init__(self, data_dir, redis_url, *, store="sqlite", plugin_dir=None, limits=None, base_path="", **hosting):
        self.hosting = hosting
        self.dice = ScriptedDice(then=SeededDice(0))
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{base_path}"
        self.data_dir, self.redis_url, self.store = data_dir, redis_url, None if redis_url else store
        self.plugin_dir, self.limits, self.base_path = plugin_dir, limits, base_path
        self._running = None
        self._clients = []

    async def start(self):
        self._running = AsyncExitStack()
        store = await self._running.enter_async_context(
            open_store(self.data_dir, redis_url=self.redis_url, kind=self.store, say=lambda _: None)
        )
        catalog = load_catalog(self.plugin_dir)
        limits = self.limits or Limits(plugin_ms=20_000)  # A busy test machine is not a slow plugin.
        hosting = Hosting(base_path=self.base_path, plugin_dir=self.plugin_dir, **self.hosting)
        app = create_app(store, catalog, HOST_KEY, self.data_dir, limits=limits, hosting=hosting, dice=self.dice)
        self.app, self.lobby = app, app[LOBBY]
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        self._running.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", self.port, reuse_address=True).start()
        return self

    async def stop(self):
        if self._running:
            await self._running.aclose()
            self._running = None

    async def restart(self):
        await self.stop()
        await self.start()

    async def close(self):
        await asyncio.gather(*(client.close() for client in self._clients))
        await self.stop()

    async def http(self, method, path, credential=None, **options):
        """The status and the JSON body."""
        headers = {"Authorization": f"Bearer {credential}"} if credential else {}
        async with aiohttp.request(method, self.url + path, headers=headers, **options) as response:
            return response.status, await response.json()

    async def new_table(self, ruleset, *, name="Test", demo=False):
        """`table`, `gm_token` and `invite`."""
        order = {"name": name, "ruleset": ruleset, "demo": demo}
        status, made = await self.http("POST", "/api/tables", HOST_KEY, json=order)
        assert status == 201, made
        return made

    async def new_seat(self, table, name):
        """`seat` and `token`."""
        order = {"invite": table["invite"], "name": name}
        status, made = await self.http("POST", f"/api/tables/{table['table']}/seats", json=order)
        assert status == 201, made
        return made

    async def connect(self, token):
        self._clients.append(client := Client(self, token))
        return await client.open()

    async def join(self, table, name):
        return await self.connect((await self.new_seat(table, name))["token"])


class Client:
    """A seat on a real socket, which builds its picture from updates as a browser does."""

    def __init__(self, server, token):
        self.token = token
        self.events = []
        self.dismissed = False  # The server closed it for good.
        self.entities, self.messages, self.seat, self.socket = {}, {}, None, None
        self._server = server
        self._heard = asyncio.Event()

    async def open(self):
        await self.close()
        self.socket = socketio.AsyncClient(reconnection=False, handle_sigint=False)
        self.socket.on("*", self._take_in)
        self.socket.on("disconnect", self._closed)
        start = len(self.events)
        await self.socket.connect(
            f"http://127.0.0.1:{self._server.port}",
            auth={"token": self.token},
            transports=["websocket"],
            socketio_path=f"{self._server.base_path}/socket.io",
        )
        await self.until(lambda: any(name == "snapshot" for name, _ in self.events[start:]))
        return self

    async def close(self):
        if self.socket:
            await self.socket.disconnect()
            if (session := self.socket.eio.http) and not session.closed:
                await session.close()

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                self._heard.clear()
                await self._heard.wait()

    async def send(self, command, /, command_id=None, **args):
        """The acknowledgement, whatever it says."""
        envelope = {"id": command_id or secrets.token_hex(8), "type": command, "args": args}
        self.events.append(("ack", answer := await self.socket.call("command", envelope, timeout=30)))
        return answer

    async def do(self, command, /, **args):
        answer = await self.send(command, **args)
        assert answer["ok"], answer
        return answer["result"]

    async def make(self, command, /, **args):
        return (await self.do(command, **args))["id"]

    async def catch_up(self):
        """Every update for a commit made before this call has arrived when it returns."""
        await self.socket.call("preview", {"type": "nothing"}, timeout=30)

    def all(self, kind):
        return [entity for _, entity in sorted(self.entities.items()) if entity["kind"] == kind]

    def has_received(self, text):
        return text in json.dumps(self.events, ensure_ascii=False)

    @property
    def online(self):
        return next((payload["online"] for name, payload in reversed(self.events) if name == "presence"), [])

    def _closed(self, reason):
        self.dismissed = reason == socketio.AsyncClient.reason.SERVER_DISCONNECT
        self._heard.set()

    def _take_in(self, name, payload):
        self.events.append((name, payload))
        if name == "snapshot":
            self.seat, self.entities, self.messages = payload["seat"], dict(payload["entities"]), {}
        if name in ("snapshot", "update"):
            for key, patch in payload.get("changes", {}).items():
                if (entity := patched(self.entities.pop(key, None), patch)) is not None:
                    self.entities[key] = entity
            self.messages |= {message["id"]: message for message in payload.get("messages", ())}
        self._heard.set()
