"""The connections at one table. Each distinct payload is encoded once, however many receive it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

import orjson

from dropleaf.engine.model import Json
from dropleaf.engine.secrecy import Viewer
from dropleaf.live.wire import Presence


class Connection(Protocol):
    seat: str
    is_open: bool

    def send(self, event: bytes) -> None:
        """Queues `["name", payload]`, already encoded. It never waits, so order is kept."""

    def dismiss(self) -> None:
        """Closes it for good: the seat is gone."""

    def drop(self) -> None:
        """Closes it so that the client comes back for a fresh snapshot."""


class Gathering:
    def __init__(self) -> None:
        self.viewers: dict[Connection, Viewer] = {}

    def online(self) -> list[str]:
        return sorted({connection.seat for connection in self.viewers})

    def add(self, connection: Connection, viewer: Viewer, snapshot: Json) -> None:
        before = self.online()
        self.viewers[connection] = viewer
        connection.send(orjson.dumps(["snapshot", snapshot]))
        self._announce(self.viewers if self.online() != before else [connection])

    def remove(self, connection: Connection) -> None:
        if self.viewers.pop(connection, None) and connection.seat not in self.online():
            self._announce(self.viewers)

    def send_updates(self, updates: Mapping[Viewer, Json]) -> None:
        encoded: list[tuple[Json, bytes]] = []
        for connection, viewer in list(self.viewers.items()):
            if update := updates.get(viewer):
                event = next((event for known, event in encoded if known == update), None)
                if event is None:
                    encoded.append((update, event := orjson.dumps(["update", update])))
                connection.send(event)

    def relay(self, name: str, payload: Json, sender: Connection, admits: Callable[[Viewer], bool]) -> None:
        """A passing message, which is not stored."""
        event = orjson.dumps([name, payload])
        for connection, viewer in list(self.viewers.items()):
            if connection is not sender and admits(viewer):
                connection.send(event)

    def _announce(self, connections: Iterable[Connection]) -> None:
        event = orjson.dumps(["presence", Presence(online=self.online()).to_json()])
        for connection in list(connections):
            connection.send(event)
