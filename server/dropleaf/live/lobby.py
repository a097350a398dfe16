"""All the tables of one server: made, loaded when first needed, and unloaded when idle."""

import asyncio
import time

import orjson

from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Json
from dropleaf.engine.registry import RULES
from dropleaf.engine.secrecy import Viewer
from dropleaf.engine.table import Request, Setup, Table
from dropleaf.live.credentials import hashed, is_table_id, new_secret, new_table_id, new_token, table_of
from dropleaf.live.live_table import LiveTable
from dropleaf.live.records import Records
from dropleaf.live.wire import TableCreated, TableSummary
from dropleaf.store import Store
from dropleaf.tabletop.scenes import TABLE
from dropleaf.tabletop.table_setup import NewTable, TableOrder

IDLE_SECONDS = 300


class Lobby:
    def __init__(self, store: Store, setup: Setup) -> None:
        self.store = store
        self.setup = setup
        self.loaded: dict[str, LiveTable] = {}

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

    async def summaries(self) -> list[TableSummary]:
        return [await self._summary(table_id) for table_id in await self.store.tables()]

    def unload_idle(self, idle_seconds: float = IDLE_SECONDS) -> None:
        cutoff = time.monotonic() - idle_seconds
        for table_id in [key for key, live in self.loaded.items() if live.idle and live.last_used <= cutoff]:
            del self.loaded[table_id]

    async def drain(self) -> None:
        await asyncio.gather(*(live.drain() for live in self.loaded.values()))

    async def _summary(self, table_id: str) -> TableSummary:
        async def entity(entity_id: str) -> Json:
            stored: Json = orjson.loads(await self.store.entity(table_id, entity_id) or b"{}")
            return stored

        info, rules, live = await entity(TABLE), await entity(RULES), self.loaded.get(table_id)
        return TableSummary(
            table=table_id,
            name=info.get("name", table_id),
            ruleset=rules.get("ruleset", ""),
            demo=info.get("demo", False),
            online=len(live.gathering.online()) if live else 0,
        )
