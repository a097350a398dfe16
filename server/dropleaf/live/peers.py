"""The other processes on this store. What they tell each other only saves time: the store's log is the record."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

import orjson

from dropleaf.engine.model import Json
from dropleaf.store import Store, StoreUnavailableError

log = logging.getLogger(__name__)

FORMAT = 1
_BEAT_SECONDS = 2
_GONE_SECONDS = 7
_LONGEST_OUTBOX = 10_000


class Listener(Protocol):
    def heard_commit(self, table: str, seq: int) -> None: ...

    def heard_presence(self, table: str) -> None: ...

    def heard_passing(self, table: str, seat: str, name: str, payload: Json) -> None: ...


@dataclass(slots=True)
class Peer:
    heard_at: float = 0
    seats: dict[str, list[str]] = field(default_factory=dict)  # By table.
    figures: Json = field(default_factory=dict)


class Peers:
    def __init__(self, store: Store, listener: Listener, figures: Callable[[], Json]) -> None:
        self.id = secrets.token_hex(4)
        self.known: dict[str, Peer] = {}
        self._store = store
        self._listener = listener
        self._figures = figures
        self._seats: dict[str, list[str]] = {}
        self._outbox: list[tuple[object, ...]] = []
        self._has_mail = asyncio.Event()

    def seats_elsewhere(self, table: str) -> Iterator[str]:
        return (seat for peer in self.known.values() for seat in peer.seats.get(table, ()))

    def tell_commit(self, table: str, seq: int) -> None:
        if self.known and any(self.seats_elsewhere(table)):
            self._post("commit", table, seq)

    def tell_passing(self, table: str, seat: str, name: str, payload: Json) -> None:
        if self.known and any(self.seats_elsewhere(table)):
            self._post("passing", table, seat, name, payload)

    def tell_presence(self, table: str, seats: list[str]) -> None:
        self._seats[table] = seats
        if not seats:
            del self._seats[table]
        if self.known:
            self._post("presence", table, seats)

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            sending = [group.create_task(self._send()), group.create_task(self._beat())]
            await self._listen()
            for task in sending:
                task.cancel()

    async def say_goodbye(self) -> None:
        with suppress(StoreUnavailableError, TimeoutError):
            async with asyncio.timeout(0.5):
                await self._store.announce(orjson.dumps([FORMAT, self.id, [*self._outbox, ["goodbye"]]]))

    def _post(self, *item: object) -> None:
        if len(self._outbox) < _LONGEST_OUTBOX:
            self._outbox.append(item)
            self._has_mail.set()

    def _post_beat(self) -> None:
        self._post("beat", dict(self._seats) if self.known else None, self._figures())

    async def _send(self) -> None:
        while await self._has_mail.wait():
            self._has_mail.clear()
            items, self._outbox = self._outbox, []
            with suppress(StoreUnavailableError):
                await self._store.announce(orjson.dumps([FORMAT, self.id, items]))

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(_BEAT_SECONDS)
            self._post_beat()
            for key in [key for key, peer in self.known.items() if time.monotonic() - peer.heard_at > _GONE_SECONDS]:
                self._set_seats(self.known.pop(key), {})

    async def _listen(self) -> None:
        while True:
            try:
                async for message in self._store.announcements():
                    try:
                        self._hear(message)
                    except Exception:
                        log.exception("Another process said something that could not be used")
                return
            except StoreUnavailableError:
                await asyncio.sleep(0.5)

    def _hear(self, message: bytes) -> None:
        if not message:
            self._post_beat()
            return
        version, sender, items = orjson.loads(message)
        if sender == self.id or version != FORMAT:
            return
        if (peer := self.known.get(sender)) is None:
            peer = self.known[sender] = Peer()
            self._post_beat()
        peer.heard_at = time.monotonic()
        for item in items:
            self._take(sender, peer, item)

    def _take(self, sender: str, peer: Peer, item: list[Any]) -> None:
        match item:
            case "commit", table, seq:
                self._listener.heard_commit(table, seq)
            case "passing", table, seat, name, payload:
                self._listener.heard_passing(table, seat, name, payload)
            case "presence", table, seats:
                peer.seats[table] = seats
                self._listener.heard_presence(table)
            case "beat", seats, figures:
                peer.figures = figures
                if seats is None:  # It knows of nobody yet.
                    self._post_beat()
                else:
                    self._set_seats(peer, seats)
            case ["goodbye"]:
                self._set_seats(self.known.pop(sender), {})

    def _set_seats(self, peer: Peer, seats: dict[str, list[str]]) -> None:
        before, peer.seats = peer.seats, seats
        for table in before.keys() | seats.keys():
            if before.get(table) != seats.get(table):
                self._listener.heard_presence(table)
