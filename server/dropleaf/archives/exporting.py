"""Writes a table to an archive, a page at a time, while play goes on."""

import asyncio
import re
import tempfile
import time
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import orjson

from dropleaf.archives.layout import ENTITIES, LOG, MANIFEST, MEDIA, MEDIA_NAME, MESSAGES, ArchiveManifest
from dropleaf.archives.vault import Progress, Vault, silently
from dropleaf.disk import draft_of, put_in_place
from dropleaf.engine.errors import not_found
from dropleaf.engine.messages import MESSAGES_PER_COMMIT
from dropleaf.engine.model import Json
from dropleaf.engine.registry import RULES
from dropleaf.engine.secrecy import Audience, Viewer
from dropleaf.tabletop.custody import PRIVATE_NOTES, files_of, for_export
from dropleaf.tabletop.scenes import TABLE

_PAGE = 500
_FILE_NAME = re.compile(b'"(%b)"' % MEDIA_NAME.pattern.encode())


async def write_archive(
    vault: Vault,
    table: str,
    target: Path,
    *,
    viewer: Viewer | None = None,
    with_media: bool = True,
    progress: Progress = silently,
) -> ArchiveManifest:
    """With a `viewer` it is that GM's export. Without, it is a backup, and holds everything."""
    if (stored := await vault.store.load(table)) is None:
        raise not_found("table")
    export = _Export(vault, table, stored.seq, viewer, progress)
    with draft_of(target) as draft:
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            # Messages go first: they can still change, and should do so as little as may be.
            await _write_reversed(archive, MESSAGES, export.messages(), draft.parent)
            await _write_reversed(archive, LOG, export.entries(), draft.parent)
            entities = await asyncio.to_thread(export.write_entities, archive, stored.entities.values())
            missing = await asyncio.to_thread(export.write_media, archive, entities) if with_media else []
            rules = entities.get(RULES, {})
            active = vault.setup.installed.rules_for(rules).manifests
            switched_on = [key for key, is_on in rules.get("switches", {}).items() if is_on]
            manifest = ArchiveManifest(
                table=table,
                name=entities.get(TABLE, {}).get("name", table),
                ruleset=rules.get("ruleset", ""),
                seq=stored.seq,
                at=time.time_ns() // 1_000_000,
                whole=viewer is None,
                plugins=dict.fromkeys(switched_on, "") | {key: each.version for key, each in active.items()},
                missing=[*missing, *await vault.store.damage(table)],
            )
            archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        await asyncio.to_thread(put_in_place, draft, target)
    return manifest


async def _write_reversed(archive: ZipFile, name: str, pages: AsyncIterator[list[bytes]], scratch: Path) -> None:
    """A store gives the newest first, and an archive has the oldest first."""

    def copy(spool: IO[bytes]) -> None:
        with archive.open(name, "w", force_zip64=True) as file:
            for start, length in reversed(places):
                spool.seek(start)
                file.write(spool.read(length))

    places: list[tuple[int, int]] = []
    with tempfile.TemporaryFile(dir=scratch) as spool:
        async for page in pages:
            places.append((spool.tell(), spool.write(b"".join(body + b"\n" for body in reversed(page)))))
        await asyncio.to_thread(copy, spool)


class _Export:
    def __init__(self, vault: Vault, table: str, seq: int, viewer: Viewer | None, progress: Progress) -> None:
        self._vault = vault
        self._table = table
        self._seq = seq
        self._viewer = viewer
        self._progress = progress
        self._once_used: set[str] = set()  # Files that undo could bring back.

    async def messages(self) -> AsyncIterator[list[bytes]]:
        before = end = (self._seq + 1) * MESSAGES_PER_COMMIT
        while page := await self._vault.store.messages(self._table, before=before, limit=_PAGE):
            yield [message.body for message in page if self._may_read(message.body)]
            self._progress("Chat", 1 - (before := page[-1].position) / end)

    def _may_read(self, body: bytes) -> bool:
        return self._viewer is None or self._viewer.within(Audience(**orjson.loads(body)["seen_by"]))

    async def entries(self) -> AsyncIterator[list[bytes]]:
        before = self._seq + 1
        while page := await self._vault.store.entries(self._table, before=before, limit=_PAGE):
            self._once_used.update(name.decode() for name in _FILE_NAME.findall(b"".join(page)))
            yield list(map(self._entry, page))
            self._progress("Log", 1 - (before := orjson.loads(page[-1])["seq"]) / self._seq)

    def _entry(self, body: bytes) -> bytes:
        if self._viewer is None or PRIVATE_NOTES.encode() not in body:
            return body
        entry = orjson.loads(body)
        for key, patches in entry.get("changes", {}).items():
            entry["changes"][key] = [patch and for_export(patch, self._viewer.seat) for patch in patches]
        return orjson.dumps(entry)

    def write_entities(self, archive: ZipFile, bodies: Iterable[bytes]) -> dict[str, Json]:
        entities: dict[str, Json] = {}
        with archive.open(ENTITIES, "w", force_zip64=True) as file:
            for stored in map(orjson.loads, bodies):
                if entity := for_export(stored, self._viewer.seat) if self._viewer else stored:
                    file.write(orjson.dumps(entities.setdefault(entity["id"], entity)) + b"\n")
        return entities

    def write_media(self, archive: ZipFile, entities: dict[str, Json]) -> list[str]:
        """The names of those in use that are gone or damaged."""
        in_use, missing = dict(files_of(entities)), []
        for count, name in enumerate(names := sorted({*in_use, *self._once_used})):
            if self._vault.media.is_sound(self._table, name):
                archive.write(self._vault.media.path(self._table, name), MEDIA + name, ZIP_STORED)
            elif name in in_use:
                missing.append(in_use[name])
            self._progress("Pictures", (count + 1) / len(names))
        return missing
