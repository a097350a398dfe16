"""The Socket.IO events. Every event that asks for an acknowledgement gets one."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import socketio

from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Json
from dropleaf.engine.table import Request
from dropleaf.live import passing
from dropleaf.live.live_table import LiveTable
from dropleaf.live.lobby import Lobby
from dropleaf.live.wire import Envelope
from dropleaf.web.errors import as_refusal
from dropleaf.web.guards import RateLimiter, check_shape
from dropleaf.web.transport import Packet, SocketConnection, Unreadable

_PING_SECONDS = 10


@dataclass(slots=True)
class Guest:
    live: LiveTable
    connection: SocketConnection
    joining: asyncio.Task[None]


class Sockets:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._limits = lobby.setup.limits
        self._guests: dict[str, Guest] = {}
        self._closing = False
        self.rate_limiter = RateLimiter(self._limits)
        self.server = socketio.AsyncServer(
            async_mode="aiohttp",
            transports=["websocket"],
            serializer=Packet,
            max_http_buffer_size=self._limits.message_bytes,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
        )
        self.server.on("connect", self._connect)
        self.server.on("disconnect", self._disconnect)
        self.server.on("*", self._event)
        self._handlers: dict[str, Callable[[Guest, Json], Awaitable[Json]]] = {
            "command": self._command,
            "preview": self._preview,
            **{name: partial(self._pass_on, name) for name in passing.EVENTS},
        }

    async def close(self) -> None:
        """Finishes the commands that are queued, then drops everyone. Their clients come back by themselves."""
        self._closing = True
        await self._lobby.drain()
        await asyncio.sleep(0.05)  # For the last acknowledgements to be written.
        for guest in list(self._guests.values()):
            guest.connection.drop()
        await self.server.shutdown()

    async def _connect(self, sid: str, _environ: Json, auth: Any = None) -> None:
        try:
            token = auth.get("token") if isinstance(auth, dict) else None
            live, viewer = await self._lobby.authenticate(token if isinstance(token, str) else "")
            if not self.server.get_environ(sid):
                raise invalid("The connection has closed.")
            connection = SocketConnection(self.server, sid, viewer.seat or "", self._limits.unsent_bytes)
        except Exception as error:
            refusal = as_refusal(error)
            raise socketio.exceptions.ConnectionRefusedError(refusal.message, refusal.to_json()) from None
        # As a task, the snapshot follows the library's "connected" packet, and goes ahead of any command.
        self._guests[sid] = Guest(live, connection, asyncio.create_task(_join(live, connection)))

    async def _disconnect(self, sid: str, _reason: str = "") -> None:
        if guest := self._guests.pop(sid, None):
            guest.connection.is_open = False
            guest.live.leave(guest.connection)

    async def _event(self, name: object, sid: str, payload: Any = None, *_extra: Any) -> Json:
        """Nothing here waits before the table's queue, so commands keep the order they arrived in."""
        try:
            guest = self._guests.get(sid)
            if guest is None or self._closing:
                raise Refusal("The server is stopping, or this connection has closed.", code="busy")
            self.rate_limiter.take((guest.live.id, guest.connection.seat, name == "command"))
            if name not in self._handlers:
                raise invalid(f"The events are: {', '.join(self._handlers)}.")
            if payload is Unreadable:
                raise invalid(f"That is not JSON, or is nested too deep ({self._limits.nesting} levels at most).")
            if not isinstance(payload, dict):
                raise invalid('Send an object, such as {"id": "1", "type": "chat.send", "args": {"text": "Hello"}}.')
            check_shape(payload, self._limits.nesting)
            return await self._handlers[str(name)](guest, payload)
        except Exception as error:
            return {"ok": False, "error": as_refusal(error).to_json()}

    async def _command(self, guest: Guest, payload: Json) -> Json:
        envelope = Envelope.model_validate(payload)
        request = Request(guest.connection.seat, envelope.type, envelope.args, envelope.id, envelope.dice)
        return await guest.live.submit(request)

    async def _preview(self, guest: Guest, payload: Json) -> Json:
        envelope = Envelope.model_validate({"id": "preview", **payload})
        result = await guest.live.preview(Request(guest.connection.seat, envelope.type, envelope.args))
        return {"ok": True, "result": result}

    async def _pass_on(self, name: str, guest: Guest, payload: Json) -> Json:
        guest.live.pass_on(guest.connection, name, payload)
        return {"ok": True}


async def _join(live: LiveTable, connection: SocketConnection) -> None:
    try:
        await live.join(connection)
    except Exception as error:
        as_refusal(error)  # Logs it.
        connection.drop()
