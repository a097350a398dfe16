"""All that depends on python-socketio's insides: our packets, and a connection that sends without waiting."""

import asyncio
import json
from typing import Any

import engineio.packet
import orjson
import socketio
from aiohttp import web
from aiohttp.typedefs import Handler

_LIBRARY_EVENTS = ("connect", "disconnect", "*")


class Unreadable:
    """Stands in for a payload that could not be decoded, so that its sender still gets an answer."""


class _Json:
    @staticmethod
    def dumps(value: Any, **_: Any) -> str:
        return orjson.dumps(value).decode()

    @staticmethod
    def loads(text: str) -> Any:
        try:
            return orjson.loads(text)
        except orjson.JSONDecodeError:
            try:
                return json.loads(text)  # It reads NaN and half characters, which are then refused by name.
            except (ValueError, RecursionError):
                return ["command", Unreadable]


class Packet(socketio.packet.Packet):  # type: ignore[misc]
    """Set on a subclass, since the library's own option would change JSON for the whole process."""

    uses_binary_events = False
    allow_binary_packets = False
    json = _Json

    def decode(self, encoded_packet: Any) -> Any:
        """The library would take an event called "disconnect" for the real thing, and answer no odd name at all."""
        attachments = super().decode(encoded_packet)
        if self.packet_type == socketio.packet.EVENT:
            data: Any = self.data  # type: ignore[has-type]
            name = data[0] if isinstance(data, list) and data else None
            if not isinstance(name, str) or name in _LIBRARY_EVENTS:
                self.data = ["unknown"]
        return attachments


class _Frame(engineio.packet.Packet):  # type: ignore[misc]
    """The writer encodes a packet just as it sends it, which is how we learn that it has left the queue."""

    def __init__(self, connection: "SocketConnection", event: bytes, weight: int) -> None:
        super().__init__(engineio.packet.MESSAGE)
        self._connection = connection
        self._event = event
        self._weight = weight

    def encode(self, b64: bool = False) -> str:
        self._connection.unsent -= self._weight
        return f"{engineio.packet.MESSAGE}{socketio.packet.EVENT}{self._event.decode()}"


class SocketConnection:
    def __init__(self, server: socketio.AsyncServer, sid: str, seat: str, most_unsent: int) -> None:
        self.seat = seat
        self.is_open = True
        self.unsent = 0
        self._server = server
        self._sid = sid
        self._most_unsent = most_unsent
        self._queue = server.eio.sockets[server.manager.eio_sid_from_sid(sid, "/")].queue
        self._transport = server.get_environ(sid)["aiohttp.request"].transport
        self._closing: asyncio.Task[None] | None = None

    def send(self, event: bytes) -> None:
        if self.unsent > self._most_unsent:
            self.drop()
        elif self.is_open:
            # No one event fills the allowance, or a table with a larger snapshot could never be joined.
            weight = min(len(event), self._most_unsent // 2)
            self.unsent += weight
            self._queue.put_nowait(_Frame(self, event, weight))

    def dismiss(self) -> None:
        self.is_open = False
        self._closing = asyncio.create_task(self._say_goodbye())

    def drop(self) -> None:
        # The library's own disconnect hangs on a reader that has stalled.
        self.is_open = False
        if self._transport:
            self._transport.abort()

    async def _say_goodbye(self) -> None:
        await asyncio.sleep(0)  # A GM who revokes their own seat still gets the acknowledgement.
        await self._server.disconnect(self._sid)
        asyncio.get_running_loop().call_later(1, self.drop)


@web.middleware
async def no_deflate(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Compression costs each connection about 137 kB of memory to save 30 bytes an update."""
    if "Sec-WebSocket-Extensions" in request.headers:
        headers = request.headers.copy()
        del headers["Sec-WebSocket-Extensions"]
        request = request.clone(headers=headers)
    return await handler(request)
