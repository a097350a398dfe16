"""Scratch room on the data folder's disk, and bodies streamed into it."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar

from aiohttp import web
from aiohttp.http import HttpProcessingError

from dropleaf.engine.errors import Refusal
from dropleaf.media.errors import bad_file, cannot_save, too_large
from dropleaf.media.folder import MediaFolder

T = TypeVar("T")

_SILENT_SECONDS = 60


class Scratch:
    def __init__(self, media: MediaFolder) -> None:
        self._media = media
        self._disk = ThreadPoolExecutor(2, "uploads")
        self._folders: set[Path] = set()

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        with suppress(Refusal):
            await self.on_disk(self._media.sweep)
        yield
        self._disk.shutdown()
        while self._folders:  # Of work that the stop cut short.
            shutil.rmtree(self._folders.pop(), ignore_errors=True)

    async def on_disk(self, function: Callable[..., T], *args: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._disk, function, *args)
        except OSError as error:
            raise cannot_save(error) from None

    @asynccontextmanager
    async def folder(self) -> AsyncIterator[Path]:
        self._folders.add(folder := await self.on_disk(self._media.new_scratch))
        try:
            yield folder
        finally:
            if folder in self._folders:
                await self.on_disk(shutil.rmtree, folder, True)
                self._folders.discard(folder)

    @asynccontextmanager
    async def received(self, request: web.Request, most: int) -> AsyncIterator[Path]:
        refusal = too_large(
            f"That file is over {most / 2**20:.4g} MB. Export it smaller, or ask the host for more room."
        )
        async with self.folder() as folder:
            with await self.on_disk((source := folder / "sent").open, "wb") as file:
                async for part in parts_of(request, most, refusal):
                    await self.on_disk(file.write, part)
                await self.on_disk(file.flush)
                if not file.tell():
                    raise bad_file("That file is empty. Export or download it again.")
            yield source


async def parts_of(request: web.Request, most: int, too_much: Refusal) -> AsyncIterator[bytes]:
    """Counted as they come, since a body need not say how long it is."""
    if (request.content_length or 0) > most:
        raise too_much
    while True:
        try:
            part = await asyncio.wait_for(request.content.readany(), _SILENT_SECONDS)
        except (OSError, HttpProcessingError, web.RequestPayloadError):
            raise _cut_off() from None
        if not part:
            return
        if (most := most - len(part)) < 0:
            raise too_much
        yield part


def check_link(request: web.Request) -> None:
    """A sender who has gone was told that it failed, and will try again."""
    if request.transport is None or request.transport.is_closing():
        raise _cut_off()


def _cut_off() -> Refusal:
    return bad_file("The upload was cut off. Check your connection, and try again.")
