"""Hands out tiles, pictures and sounds, each only as far as the seat that asks may see it."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from zipfile import BadZipFile

from aiohttp import web

from dropleaf.engine.errors import not_found
from dropleaf.live.loading import load
from dropleaf.media.sniffing import MEDIA_TYPES
from dropleaf.tabletop.scenes import Scene
from dropleaf.tabletop.uploads import UploadedFile
from dropleaf.web.site import Site

log = logging.getLogger(__name__)

# A browser keeps what it fetched, but asks before each use, so what was withdrawn stays withdrawn.
_HEADERS = {
    "Cache-Control": "private, no-cache",
    "Vary": "Authorization",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; sandbox",
}


class Serving:
    def __init__(self, site: Site) -> None:
        self._gate = site.gate
        self._folder = site.vault.media
        self._painters = ThreadPoolExecutor(2, "tiles")

    def routes(self, base: str) -> list[web.RouteDef]:
        table, place = f"{base}/api/tables/{{table}}", "{level:[0-9]{1,2}}/{column:[0-9]{1,4}}/{row:[0-9]{1,4}}"
        return [
            web.get(f"{table}/scenes/{{scene}}/tiles/{place}", self._tile),
            web.get(f"{table}/uploads/{{upload}}", self._upload),
        ]

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        yield
        self._painters.shutdown(cancel_futures=True)

    async def _tile(self, request: web.Request) -> web.Response:
        loop = asyncio.get_running_loop()
        live, viewer = await self._gate.as_seat(request)
        await load("dropleaf.media.masking")
        from dropleaf.media.masking import known_of
        from dropleaf.media.tiling import Tile, read_tile

        ctx = live.table.as_seat(viewer)
        scene = ctx.seen(Scene, request.match_info["scene"])
        level, column, row = (int(request.match_info[name]) for name in ("level", "column", "row"))
        if not (picture := scene.picture) or not scene.picture_file or level >= picture.levels:
            raise not_found("tile")
        left, top, right, bottom = (tile := Tile(picture.width, picture.height, level, column, row)).box
        if left >= right or top >= bottom:
            raise not_found("tile")
        known = known_of(ctx, scene, picture, tile)
        if known is not None and not known.any():
            return web.Response(status=204, headers={**_HEADERS, "Cache-Control": "no-store"})
        tag = hashlib.sha256(picture.key.encode() + (b"" if known is None else known.tobytes())).hexdigest()[:24]
        headers = {**_HEADERS, "ETag": f'"{tag}"'}
        if any(each.value == tag for each in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        path = self._folder.path(live.id, scene.picture_file)
        try:
            body, media_type = await loop.run_in_executor(self._painters, read_tile, path, tile, known)
        except (OSError, BadZipFile, KeyError) as error:
            log.warning("A map's file is missing or damaged: %s", error, extra={"table": live.id})
            return await _placeholder(min(right - left, 512), min(bottom - top, 512))
        return web.Response(body=body, content_type=media_type, headers=headers)

    async def _upload(self, request: web.Request) -> web.StreamResponse:
        live, viewer = await self._gate.as_seat(request)
        upload = live.look().find(UploadedFile, request.match_info["upload"])
        if upload is None or not (viewer.gm or live.table.shows_link_to(upload.id, viewer)):
            raise not_found("upload")
        path = self._folder.path(live.id, upload.file)
        if path.suffix[1:] not in MEDIA_TYPES or not await asyncio.to_thread(path.is_file):
            if upload.use != "sound":
                return await _placeholder(256, 256)
            raise not_found("upload")
        return web.FileResponse(path, headers={**_HEADERS, "Content-Type": MEDIA_TYPES[path.suffix[1:]]})


async def _placeholder(width: int, height: int) -> web.Response:
    await load("dropleaf.media.placeholder")
    from dropleaf.media.placeholder import placeholder

    body = await asyncio.to_thread(placeholder, width, height)
    return web.Response(body=body, content_type="image/png", headers={**_HEADERS, "Cache-Control": "no-store"})
