"""The connections at one table. Each distinct payload is encoded once, however many receive it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

import orjson

from dropleaf.engine.model import Json
from dropleaf.engine.secrecy import Viewer
from dropleaf.live.peers import Peers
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
    def __init__(self, table_id: str, peers: Peers) -> None:
        self.viewers: dict[Connection, Viewer] = {}
        self._table_id = table_id
        self._peers = peers
        self._here: list[str] = []
        self._online: list[str] = []

    def add(self, connection: Connection, viewer: Viewer, snapshot: Json) -> None:
        self.viewers[connection] = viewer
        connection.send(orjson.dumps(["snapshot", snapshot]))
        if not self.refresh_presence():
            self._announce([connection])

    def remove(self, connection: Connection) -> None:
        if self.viewers.pop(connection, None):
            self.refresh_presence()

    def refresh_presence(self) -> bool:
        """Whether who is online has changed, in which case everyone has been told."""
        if (here := sorted({connection.seat for connection in self.viewers})) != self._here:
            self._here = here
            self._peers.tell_presence(self._table_id, here)
        before, self._online = self._online, sorted({*here, *self._peers.seats_elsewhere(self._table_id)})
        if self._online != before:
            self._announce(self.viewers)
        return self._online != before

    def send_updates(self, updates: Mapping[Viewer, Json]) -> None:
        encoded: list[tuple[Json, bytes]] = []
        for connection, viewer in self.viewers.items():
            if update := updates.get(viewer):
                for known, event in encoded:
                    if known == update:
                        connection.send(event)
                        break
                else:
                    encoded.append((update, event := orjson.dumps(["update", update])))
                    connection.send(event)

    def relay(self, name: str, payload: Json, sender: Connection | None, admits: Callable[[Viewer], bool]) -> None:
        """A passing message, which is not stored."""
        event = orjson.dumps([name, payload])
        for connection, viewer in self.viewers.items():
            if connection is not sender and admits(viewer):
                connection.send(event)

    def _announce(self, connections: Iterable[Connection]) -> None:
        event = orjson.dumps(["presence", Presence(online=self._online).to_json()])
        for connection in connections:
            connection.send(event)
