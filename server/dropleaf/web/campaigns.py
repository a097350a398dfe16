"""Routes for a whole campaign: export and import, save points, and deleting and recovering a table."""

import asyncio
import logging
from contextlib import suppress
from time import time_ns
from urllib.parse import quote

from aiohttp import web

from dropleaf.archives.exporting import write_archive
from dropleaf.archives.importing import import_archive
from dropleaf.archives.save_files import read_save, write_save
from dropleaf.engine.table import Request
from dropleaf.live.credentials import is_table_id, table_of
from dropleaf.live.wire import SavePointOrder
from dropleaf.media.errors import cannot_save
from dropleaf.tabletop.character_files import file_stem
from dropleaf.tabletop.save_points import NewSavePoint, SavePoint, saved_entities
from dropleaf.web.access import answer, bearer, read_body
from dropleaf.web.receiving import Scratch
from dropleaf.web.site import Site

log = logging.getLogger(__name__)

_NAMES_IN_A_HEADER = 10


class Campaigns:
    def __init__(self, site: Site, scratch: Scratch) -> None:
        self._site = site
        self._gate = site.gate
        self._scratch = scratch
        self._archiving = asyncio.Semaphore(2)

    def routes(self, base: str) -> list[web.RouteDef]:
        table = f"{base}/api/tables/{{table}}"
        return [
            web.get(f"{table}/export", self._export),
            web.post(f"{base}/api/imports", self._import),
            web.post(f"{table}/save-points", self._save),
            web.post(f"{table}/save-points/{{save_point}}/returns", self._return),
            web.delete(table, self._delete),
            web.post(f"{table}/recovery", self._recover),
        ]

    async def _export(self, request: web.Request) -> web.StreamResponse:
        live, viewer = await self._gate.gm_seat(request)
        async with self._scratch.folder() as folder:
            try:
                async with self._archiving:
                    manifest = await write_archive(self._site.vault, live.id, path := folder / "export", viewer=viewer)
            except OSError as error:
                raise cannot_save(error) from None
            headers = {
                "Content-Type": "application/zip",
                "Content-Length": str(path.stat().st_size),
                "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file_stem(manifest.name), safe='')}.zip",
                "Cache-Control": "no-store",
                "Dropleaf-Missing": ",".join(
                    quote(name[:30], safe="") for name in manifest.missing[:_NAMES_IN_A_HEADER]
                ),
            }
            await (response := web.StreamResponse(headers=headers)).prepare(request)
            with path.open("rb") as file, suppress(ConnectionError):
                while part := await self._scratch.on_disk(file.read, 2**20):
                    await response.write(part)
        return response

    async def _import(self, request: web.Request) -> web.Response:
        self._gate.as_host(request)
        vault = self._site.vault
        async with self._scratch.received(request, vault.setup.limits.archive_bytes) as path, self._archiving:
            try:
                made = await import_archive(vault, path)
            except OSError as error:
                raise cannot_save(error) from None
        log.info("A campaign was imported", extra={"table": made.table})
        return answer(made.to_json(), 201)

    async def _save(self, request: web.Request) -> web.Response:
        live, order = await self._gate.as_gm(request), await read_body(request, SavePointOrder)
        entities = saved_entities(live.table.state)
        file = await self._scratch.on_disk(write_save, self._site.vault.media, live.id, entities)
        point = NewSavePoint(name=order.name, at=time_ns() // 1_000_000, file=file)
        return answer((await live.submit(Request(None, "save_point.add", point.to_json())))["result"], 201)

    async def _return(self, request: web.Request) -> web.Response:
        live = await self._gate.as_gm(request)
        point = live.look().get(SavePoint, request.match_info["save_point"])
        entities = await self._scratch.on_disk(read_save, self._site.vault.media, live.id, point.file)
        return answer(
            await live.submit(Request(None, "save_point.return", {"save_point": point.id, "entities": entities}))
        )

    async def _delete(self, request: web.Request) -> web.Response:
        is_token = is_table_id(table_of(bearer(request))) and "." in bearer(request)
        live = await (self._gate.as_gm(request) if is_token else self._gate.hosted_table(request))
        log.info("A table was deleted", extra={"table": live.id})
        return answer(await live.submit(Request(None, "table.delete", {"at": time_ns() // 1_000_000})))

    async def _recover(self, request: web.Request) -> web.Response:
        return answer(await (await self._gate.hosted_table(request)).submit(Request(None, "table.recover", {})))
