"""All the tables of one server: made, loaded when first needed, and unloaded when idle."""

import asyncio
import time
from dataclasses import replace
from typing import cast

from dropleaf.engine.errors import Refusal
from dropleaf.engine.secrecy import Viewer
from dropleaf.engine.table import Request, Setup, Table
from dropleaf.extensions.catalog import Catalog
from dropleaf.live.credentials import hashed, is_table_id, new_secret, new_table_id, new_token, table_of
from dropleaf.live.live_table import LiveTable
from dropleaf.live.records import Records
from dropleaf.live.wire import TableCreated
from dropleaf.store import Store
from dropleaf.tabletop.table_setup import NewTable, TableOrder

IDLE_SECONDS = 300


class Lobby:
    def __init__(self, store: Store, setup: Setup) -> None:
        self.store = store
        self.setup = setup
        self.loaded: dict[str, LiveTable] = {}

    @property
    def catalog(self) -> Catalog:
        return cast(Catalog, self.setup.installed)

    async def create(self, order: TableOrder) -> TableCreated:
        table_id, invite = new_table_id(), new_secret()
        token = new_token(table_id)
        live = LiveTable(table_id, self.setup, Records(self.store, table_id), Table(self.setup))
        args = NewTable(**order.to_json(), gm_key=hashed(token), invite_key=hashed(invite))
        await live.submit(Request(None, "table.create", args.to_json()))
        self.loaded.setdefault(table_id, live)
        return TableCreated(table=table_id, gm_token=token, invite=invite)

    async def find(self, table_id: str) -> LiveTable | None:
        if table_id not in self.loaded and is_table_id(table_id):
            records = Records(self.store, table_id)
            # Another caller may have loaded it while this one waited.
            if (stored := await records.load()) and table_id not in self.loaded:
                self.loaded[table_id] = LiveTable(table_id, self.setup, records, Table(self.setup, *stored))
        if live := self.loaded.get(table_id):
            live.last_used = time.monotonic()
        return live

    async def authenticate(self, token: str) -> tuple[LiveTable, Viewer]:
        live = await self.find(table_of(token))
        if live and (seat := await live.holder_of("seat", hashed(token))) and (viewer := live.table.viewer(seat)):
            return live, viewer
        raise Refusal("That link does not work any more. Ask the GM for a new one.", code="unauthorized")

    async def reinstall(self, catalog: Catalog) -> None:
        """Plays on with other plugins. Everyone stays connected, and gets a fresh snapshot."""
        self.setup = replace(self.setup, installed=catalog)
        for live in list(self.loaded.values()):
            await live.reinstall(self.setup)

    def online(self, table_id: str) -> list[str]:
        return live.gathering.online() if (live := self.loaded.get(table_id)) else []

    def unload_idle(self, idle_seconds: float = IDLE_SECONDS) -> None:
        cutoff = time.monotonic() - idle_seconds
        for table_id in [key for key, live in self.loaded.items() if live.idle and live.last_used <= cutoff]:
            del self.loaded[table_id]

    async def drain(self) -> None:
        await asyncio.gather(*(live.drain() for live in self.loaded.values()))
