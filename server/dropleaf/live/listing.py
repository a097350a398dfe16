"""The host's list of tables, read without loading any."""

import orjson

from dropleaf.engine.model import Json
from dropleaf.engine.registry import DELETION, RULES
from dropleaf.live.lobby import Lobby
from dropleaf.live.wire import TableSummary
from dropleaf.tabletop.scenes import TABLE


async def summaries(lobby: Lobby) -> list[TableSummary]:
    return [await _summary(lobby, table_id) for table_id in await lobby.store.tables()]


async def _summary(lobby: Lobby, table_id: str) -> TableSummary:
    async def entity(entity_id: str) -> Json:
        stored: Json = orjson.loads(await lobby.store.entity(table_id, entity_id) or b"{}")
        return stored

    info, rules = await entity(TABLE), await entity(RULES)
    return TableSummary(
        table=table_id,
        name=info.get("name", table_id),
        ruleset=rules.get("ruleset", ""),
        demo=info.get("demo", False),
        online=len(lobby.online(table_id)),
        deleted_at=(await entity(DELETION)).get("at"),
    )
