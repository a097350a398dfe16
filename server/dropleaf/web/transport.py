"""All that depends on python-socketio's insides.

The library owns the handshake, the heartbeat and the close. Events and their answers go past it, straight between
the WebSocket and the table, since its queues and tasks cost more than the rest of a command.
"""

import asyncio
import json
import logging
import re
import struct
from collections.abc import Callable
from typing import Any

import orjson
import socketio
from aiohttp import web
from aiohttp.typedefs import Handler
from engineio.async_drivers.aiohttp import WebSocket

log = logging.getLogger(__name__)

_EVENT, _ACK, _CONNECTED = b"42", b"43", "40{"
_EVENT_HEAD = re.compile(r"42(?:/,)?([0-9]{0,100})")
_ON_REQUEST = web.RequestKey("socket", object)

# Takes an event's name and payload, and the id to acknowledge it with, if its sender wants that.
Receiver = Callable[[object, object, str], None]


class Unreadable:
    """Stands in for a payload that could not be decoded, so that its sender still gets an answer."""


def _decoded(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        try:
            return json.loads(text)  # It reads NaN and half characters, which are then refused by name.
        except (ValueError, RecursionError):
            return ["command", Unreadable]


def _frame(head: bytes, body: bytes) -> bytes:
    """A whole text frame from a server, as in RFC 6455."""
    if (length := len(head) + len(body)) < 126:
        return b"\x81%c%b%b" % (length, head, body)
    return (
        (struct.pack("!BBH", 0x81, 126, length) if length < 2**16 else struct.pack("!BBQ", 0x81, 127, length))
        + head
        + body
    )


class _Packet(socketio.packet.Packet):  # type: ignore[misc]
    allow_binary_packets = False


class _WebSocket(WebSocket):  # type: ignore[misc]
    connection: "SocketConnection | None" = None

    async def __call__(self, environ: dict[str, Any]) -> Any:
        environ["aiohttp.request"][_ON_REQUEST] = self
        return await super().__call__(environ)

    async def wait(self) -> Any:
        """The next packet that is not an event."""
        while isinstance(text := await super().wait(), str) and (head := _EVENT_HEAD.match(text)):
            if self.connection and self.connection.receiver:
                data = _decoded(text[head.end() :])
                name, payload, *_ = [*data, None, None] if isinstance(data, list) else (None, None)
                self.connection.receiver(name, payload, head[1])
        return text

    async def send(self, message: Any) -> None:
        await super().send(message)
        if self.connection and isinstance(message, str) and message.startswith(_CONNECTED):
            self.connection.release()

    async def close(self) -> None:
        if self.connection:
            self.connection.is_open = False
        await super().close()


def new_server(most_bytes: int, ping_seconds: int) -> socketio.AsyncServer:
    server = socketio.AsyncServer(
        async_mode="aiohttp",
        transports=["websocket"],
        serializer=_Packet,
        max_http_buffer_size=most_bytes,
        ping_interval=ping_seconds,
        ping_timeout=ping_seconds,
    )
    server.eio._async = {**server.eio._async, "websocket": _WebSocket}
    return server


class Outbox:
    """Writes once per turn of the event loop, so that an update and its acknowledgement share a system call."""

    def __init__(self) -> None:
        self._waiting: list[SocketConnection] = []

    def add(self, connection: "SocketConnection") -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._flush)
        self._waiting.append(connection)

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for connection in waiting:
            connection.flush()


class SocketConnection:
    def __init__(self, server: socketio.AsyncServer, outbox: Outbox, sid: str, seat: str, most_unsent: int) -> None:
        self.seat = seat
        self.is_open = True
        self.receiver: Receiver | None = None
        self._server = server
        self._sid = sid
        self._most_unsent = most_unsent
        self._largest = 0  # No one write fills the allowance, or a table with a larger snapshot could never be joined.
        self._outbox = outbox
        self._unwritten: list[bytes] = []
        self._is_held = True  # Until the library has said "connected".
        self._closing: asyncio.Task[None] | None = None
        request = server.get_environ(sid)["aiohttp.request"]
        self._transport: asyncio.Transport = request.transport
        request[_ON_REQUEST].connection = self

    def send(self, event: bytes) -> None:
        if self.is_open:
            self._write(_frame(_EVENT, event))

    def acknowledge(self, ack_id: str, answer: object) -> None:
        """Also after `dismiss`, so that a GM who revokes their own seat is answered."""
        if ack_id and (self.is_open or self._closing):
            self._write(_frame(_ACK + ack_id.encode(), orjson.dumps([answer])))

    def release(self) -> None:
        self._is_held = False
        self.flush()

    def dismiss(self) -> None:
        self.is_open = False
        self._closing = asyncio.create_task(self._say_goodbye())

    def drop(self) -> None:
        # The library's own disconnect hangs on a reader that has stalled.
        self.is_open = False
        self._transport.abort()

    def flush(self) -> None:
        if self._is_held or self._transport.is_closing():
            return
        frames, self._unwritten = b"".join(self._unwritten), []
        unsent = self._transport.get_write_buffer_size()
        if unsent - self._largest > self._most_unsent:
            log.info("A connection that could not keep up was dropped")
            self.drop()
            return
        self._largest = max(self._largest, len(frames)) if unsent else len(frames)
        self._transport.write(frames)

    def _write(self, frame: bytes) -> None:
        if not self._unwritten:
            self._outbox.add(self)
        self._unwritten.append(frame)

    async def _say_goodbye(self) -> None:
        await asyncio.sleep(0.01)
        asyncio.get_running_loop().call_later(1, self.drop)
        await self._server.disconnect(self._sid)


@web.middleware
async def no_deflate(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Compression costs each connection about 137 kB of memory to save 30 bytes an update."""
    if "Sec-WebSocket-Extensions" in request.headers:
        headers = request.headers.copy()
        del headers["Sec-WebSocket-Extensions"]
        request = request.clone(headers=headers)
    return await handler(request)
