"""All the tables of one server: made, loaded when first needed, and unloaded when idle."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import replace
from typing import cast

from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Json
from dropleaf.engine.secrecy import Viewer
from dropleaf.engine.table import Request, Setup, Table
from dropleaf.extensions.catalog import Catalog
from dropleaf.live.counts import Counts
from dropleaf.live.credentials import hashed, is_table_id, new_secret, new_table_id, new_token, table_of
from dropleaf.live.live_table import LiveTable
from dropleaf.live.peers import Peers
from dropleaf.live.records import Records
from dropleaf.live.wire import TableCreated
from dropleaf.store import Store, StoreUnavailableError
from dropleaf.tabletop.custody import KEPT_DAYS
from dropleaf.tabletop.table_setup import NewTable, TableOrder

log = logging.getLogger(__name__)

_POLL_SECONDS = 1


class Lobby:
    def __init__(self, store: Store, setup: Setup) -> None:
        self.store = store
        self.setup = setup
        self.loaded: dict[str, LiveTable] = {}
        self.counts = Counts()
        self.peers = Peers(store, self, self.figures)
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._wanted: dict[str, int] = {}  # For each table that is catching up, the latest commit heard of.
        self._following: set[asyncio.Task[None]] = set()

    @property
    def catalog(self) -> Catalog:
        return cast(Catalog, self.setup.installed)

    async def create(self, order: TableOrder) -> TableCreated:
        table_id, invite = new_table_id(), new_secret()
        token = new_token(table_id)
        live = LiveTable(table_id, Table(self.setup), Records(self.store, table_id), self.peers)
        args = NewTable(**order.to_json(), gm_key=hashed(token), invite_key=hashed(invite))
        await live.submit(Request(None, "table.create", args.to_json()))
        self.loaded.setdefault(table_id, live)
        log.info("A table was made", extra={"table": table_id})
        return TableCreated(table=table_id, gm_token=token, invite=invite)

    async def find(self, table_id: str) -> LiveTable | None:
        """As it stands in the store now, whichever process changed it last."""
        if table_id not in self.loaded and is_table_id(table_id):
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            await asyncio.shield(self._loading[table_id])
        if live := self.loaded.get(table_id):
            live.last_used = time.monotonic()
            await live.follow(await live.records.seq())
        return live

    async def _load(self, table_id: str) -> None:
        try:
            records = Records(self.store, table_id)
            if stored := await records.load():
                self.loaded.setdefault(table_id, LiveTable(table_id, Table(self.setup, *stored), records, self.peers))
        finally:
            del self._loading[table_id]

    async def authenticate(self, token: str) -> tuple[LiveTable, Viewer]:
        live = await self.find(table_of(token))
        if live is None or (seat := live.table.holder_of("seat", hashed(token))) is None:
            raise Refusal("That link does not work any more. Ask the GM for a new one.", code="unauthorized")
        if (viewer := live.table.viewer(seat)) is None:
            raise Refusal(f"This table has been deleted. The host can recover it for {KEPT_DAYS} days.", code="deleted")
        return live, viewer

    async def reinstall(self, catalog: Catalog) -> None:
        """Plays on with other plugins. Everyone stays connected, and gets a fresh snapshot."""
        self.setup = replace(self.setup, installed=catalog)
        for live in list(self.loaded.values()):
            await live.reinstall(self.setup)

    def online(self, table_id: str) -> set[str]:
        here = live.gathering.viewers if (live := self.loaded.get(table_id)) else ()
        return {*(connection.seat for connection in here), *self.peers.seats_elsewhere(table_id)}

    def figures(self) -> Json:
        connections = sum(len(live.gathering.viewers) for live in self.loaded.values())
        return vars(self.counts) | {"tables": len(self.loaded), "connections": connections, "cpu": time.process_time()}

    def unload_idle(self, idle_seconds: float) -> None:
        cutoff = time.monotonic() - idle_seconds
        for table_id in [key for key, live in self.loaded.items() if live.idle and live.last_used <= cutoff]:
            del self.loaded[table_id]

    async def drain(self) -> None:
        await asyncio.gather(*(live.drain() for live in self.loaded.values()))

    # Other processes

    async def keep_in_step(self) -> None:
        """An announcement can be lost, so the store is asked too."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            watched = [key for key, live in self.loaded.items() if live.gathering.viewers]
            with suppress(StoreUnavailableError):
                for key, seq in zip(watched, await self.store.seqs(watched), strict=True):
                    self.heard_commit(key, seq)

    def heard_commit(self, table: str, seq: int) -> None:
        if (live := self.loaded.get(table)) and seq > live.table.state.seq:
            if table not in self._wanted:
                self._following.add(task := asyncio.create_task(self._follow(live)))
                task.add_done_callback(self._following.discard)
            self._wanted[table] = max(seq, self._wanted.get(table, 0))

    async def _follow(self, live: LiveTable) -> None:
        reached = 0
        try:
            with suppress(Refusal, StoreUnavailableError):  # The next poll tries again.
                while reached < self._wanted[live.id]:
                    await live.follow(reached := self._wanted[live.id])
        finally:
            del self._wanted[live.id]

    def heard_presence(self, table: str) -> None:
        if live := self.loaded.get(table):
            live.gathering.refresh_presence()
            self.peers.tell_commit(table, live.table.state.seq)  # A newcomer was not told of the last ones.

    def heard_passing(self, table: str, seat: str, name: str, payload: Json) -> None:
        # While this copy is behind, it may not know yet that a token has been hidden.
        if (live := self.loaded.get(table)) and table not in self._wanted:
            with suppress(Refusal):
                live.pass_on(seat, name, payload)
