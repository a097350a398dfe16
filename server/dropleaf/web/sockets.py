"""The Socket.IO events. Every event that asks for an acknowledgement gets one."""

import asyncio
import time
from collections.abc import Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any

import socketio

from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Json
from dropleaf.engine.table import Request
from dropleaf.live import passing
from dropleaf.live.live_table import LiveTable
from dropleaf.live.wire import Envelope
from dropleaf.web.errors import as_refusal
from dropleaf.web.guards import RateLimiter, check_shape
from dropleaf.web.site import Site
from dropleaf.web.transport import Outbox, SocketConnection, Unreadable, new_server

_PING_SECONDS = 10
_BURST_SECONDS = 4
_DRAIN_SECONDS = 2
_EVENTS = ("command", "preview", *passing.EVENTS)


@dataclass(slots=True)
class Guest:
    live: LiveTable
    connection: SocketConnection


class Sockets:
    def __init__(self, site: Site) -> None:
        self._lobby = site.lobby
        self._gate = site.gate
        self._limits = limits = site.lobby.setup.limits
        self._guests: dict[str, Guest] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._outbox = Outbox()
        self._closing = False
        complaint = f"Too many commands ({limits.rate} a second at most). Slow down."
        self.rate_limiter = RateLimiter(limits.rate, limits.rate * _BURST_SECONDS, complaint)
        self.server = new_server(limits.message_bytes, _PING_SECONDS)
        self.server.on("connect", self._connect)
        self.server.on("disconnect", self._disconnect)

    async def close(self) -> None:
        """Finishes the commands that are queued, then drops everyone. Their clients come back by themselves."""
        self._closing = True
        await asyncio.wait([draining := asyncio.create_task(self._lobby.drain())], timeout=_DRAIN_SECONDS)
        await asyncio.sleep(0.05)  # For the last acknowledgements to be written.
        for guest in list(self._guests.values()):
            guest.connection.drop()
        for task in (draining, *self._tasks):
            task.cancel()
        await self.server.shutdown()

    async def _connect(self, sid: str, environ: Json, auth: Any = None) -> None:
        try:
            token, request = auth.get("token") if isinstance(auth, dict) else None, environ["aiohttp.request"]
            live, viewer = await self._gate.with_token(request, token if isinstance(token, str) else "")
            if self._closing or not self.server.get_environ(sid) or request.transport is None:
                raise _stopping()
            connection = SocketConnection(self.server, self._outbox, sid, viewer.seat or "", self._limits.unsent_bytes)
        except Exception as error:
            refusal = as_refusal(error)
            raise socketio.exceptions.ConnectionRefusedError(refusal.message, refusal.to_json()) from None
        guest = self._guests[sid] = Guest(live, connection)
        connection.receiver = partial(self._receive, guest)
        self._start(_join(live, connection))

    async def _disconnect(self, sid: str, _reason: str = "") -> None:
        if guest := self._guests.pop(sid, None):
            guest.connection.is_open, guest.connection.receiver = False, None
            guest.live.leave(guest.connection)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        """Tasks start in the order they are made, so the snapshot goes first and commands keep their order."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _receive(self, guest: Guest, name: object, payload: object, ack_id: str) -> None:
        self._start(self._answer(guest, name, payload, ack_id))

    async def _answer(self, guest: Guest, name: object, payload: object, ack_id: str) -> None:
        began, outcome = time.perf_counter(), "ok"
        try:
            answer = await self._handle(guest, name, payload)
        except Exception as error:
            refusal = as_refusal(error)
            answer, outcome = {"ok": False, "error": refusal.to_json()}, refusal.code
        guest.connection.acknowledge(ack_id, answer)
        if name == "command":
            self._lobby.counts.add_command(outcome, time.perf_counter() - began)

    async def _handle(self, guest: Guest, name: object, payload: object) -> Json:
        live, seat = guest.live, guest.connection.seat
        if self._closing:
            raise _stopping()
        self.rate_limiter.take((live.id, seat, name == "command"))
        if name not in _EVENTS:
            raise invalid(f"The events are: {', '.join(_EVENTS)}.")
        if payload is Unreadable:
            raise invalid(f"That is not JSON, or is nested too deep ({self._limits.nesting} levels at most).")
        if not isinstance(payload, dict):
            raise invalid('Send an object, such as {"id": "1", "type": "chat.send", "args": {"text": "Hello"}}.')
        check_shape(payload, self._limits.nesting)
        if name == "command":
            envelope = Envelope.model_validate(payload)
            return await live.submit(Request(seat, envelope.type, envelope.args, envelope.id, envelope.dice))
        if name == "preview":
            envelope = Envelope.model_validate({"id": "preview", **payload})
            return {"ok": True, "result": await live.preview(Request(seat, envelope.type, envelope.args))}
        live.pass_on(seat, str(name), payload, guest.connection)
        return {"ok": True}


def _stopping() -> Refusal:
    return Refusal("The server is stopping, or this connection has closed.", code="busy")


async def _join(live: LiveTable, connection: SocketConnection) -> None:
    try:
        await live.join(connection)
    except Exception as error:
        as_refusal(error)  # Logs it.
        connection.drop()
