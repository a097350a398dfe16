"""Takes in files. Each is streamed to a scratch folder, read, kept, and only then named in one commit."""

import asyncio
from pathlib import Path
from typing import Literal, get_args
from weakref import WeakValueDictionary

from aiohttp import web

from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Model
from dropleaf.engine.table import Request
from dropleaf.live.wire import MapAdded, Uploaded
from dropleaf.media.errors import bad_file
from dropleaf.media.folder import content_name
from dropleaf.media.jobs import Job, Reply, run_job, title_of
from dropleaf.media.sniffing import head_of, sound_suffix
from dropleaf.tabletop.handouts import handout_too_long
from dropleaf.tabletop.maps import NewPicture
from dropleaf.tabletop.scenes import Scene
from dropleaf.tabletop.uploads import NewUpload, Use
from dropleaf.web.access import answer
from dropleaf.web.receiving import Scratch, check_link, parts_of
from dropleaf.web.site import Site


class Uploading:
    def __init__(self, site: Site, scratch: Scratch) -> None:
        self._gate = site.gate
        self._limits = site.lobby.setup.limits
        self._folder = site.vault.media
        self._scratch = scratch
        self._decoding = asyncio.Lock()  # One at a time, since a large map takes much memory.
        self._keeping: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def routes(self, base: str) -> list[web.RouteDef]:
        table = f"{base}/api/tables/{{table}}"
        return [
            web.post(f"{table}/maps", self._map),
            web.post(f"{table}/uploads", self._upload),
            web.put(f"{table}/handouts/{{handout}}/text", self._handout_text),
        ]

    async def _map(self, request: web.Request) -> web.Response:
        live = await self._gate.as_gm(request)
        if scene_id := request.query.get("scene"):
            live.look().get(Scene, scene_id)
        async with self._scratch.received(request, self._limits.upload_bytes) as source:
            found = (await self._convert(request, "map", source)).map
            assert found
            if not scene_id:
                name = found.picture.file if found.picture else None
                scene_id = await self._commit(request, "map.add", found, _converted(source), name)
            elif found.picture:
                order = NewPicture(scene=scene_id, picture=found.picture)
                await self._commit(request, "map.set_picture", order, _converted(source), found.picture.file)
                scene = (await self._gate.as_gm(request)).look().get(Scene, scene_id)
                found.columns, found.rows, found.walls, found.doors, found.lights = (
                    scene.columns,
                    scene.rows,
                    [],
                    [],
                    [],
                )
            else:
                raise bad_file("That map file has no picture in it. Choose a picture instead.")
        counts = {name: len(getattr(found, name)) for name in ("walls", "doors", "lights")}
        return answer(MapAdded(scene=scene_id, columns=found.columns, rows=found.rows, **counts).to_json(), 201)

    async def _upload(self, request: web.Request) -> web.Response:
        await self._gate.as_gm(request)
        use = request.query.get("use", "")
        if use not in get_args(Use):
            raise invalid("Say what the file is for: use=token, use=handout or use=sound.")
        order = NewUpload.model_validate({"name": title_of(_filename(request), "Upload"), "use": use, "file": ""})
        async with self._scratch.received(request, self._limits.upload_bytes) as file:
            if order.use == "sound":
                suffix = sound_suffix(await self._scratch.on_disk(head_of, file))
            else:
                await self._convert(request, order.use, file)
                file, suffix = _converted(file), "webp"
            order.file = await self._scratch.on_disk(content_name, file, suffix)
            made = await self._commit(request, "upload.add", order, file, order.file)
        return answer(Uploaded(id=made).to_json(), 201)

    async def _handout_text(self, request: web.Request) -> web.Response:
        await self._gate.as_gm(request)
        most = self._limits.handout_characters
        body = b"".join([part async for part in parts_of(request, 4 * most + 3, handout_too_long(most))])
        try:
            args = {"handout": request.match_info["handout"], "text": body.decode("utf-8-sig")}
        except UnicodeDecodeError:
            raise invalid("Send the text as UTF-8.") from None
        return answer(await (await self._gate.as_gm(request)).submit(Request(None, "handout.update", args)))

    async def _convert(self, request: web.Request, use: Literal["map", "token", "handout"], source: Path) -> Reply:
        paths = {"source": str(source), "target": str(_converted(source))}
        async with self._decoding:
            check_link(request)
            return await run_job(
                Job(use=use, **paths, filename=_filename(request), longest_side=self._limits.picture_pixels)
            )

    async def _commit(self, request: web.Request, command: str, args: Model, file: Path, name: str | None) -> str:
        """The file goes first, so that no entity ever names one that is not there."""
        live = await self._gate.as_gm(request)  # Again: the seat may be gone by now, or the table unloaded.
        async with self._keeping.setdefault(live.id, asyncio.Lock()):
            check_link(request)
            is_new: bool = name is not None and await self._scratch.on_disk(self._folder.keep, live.id, file, name)
            try:
                return str((await live.submit(Request(None, command, args.to_json())))["result"]["id"])
            except Refusal:  # If the store did not answer, the commit may have landed, so then the file stays.
                if name and is_new:
                    await self._scratch.on_disk(self._folder.path(live.id, name).unlink)
                raise


def _filename(request: web.Request) -> str:
    return request.query.get("filename", "").encode(errors="replace").decode()[-255:]


def _converted(source: Path) -> Path:
    return source.with_name("converted")
