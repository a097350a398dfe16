"""`--reload`: plays on with a plugin's new code as soon as its files change."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

import click
from aiohttp import web

from dropleaf.extensions.discovery import editable_files, forget_editable
from dropleaf.tabletop import load_catalog
from dropleaf.web.site import Site

_LOOK_SECONDS = 0.4


def install(app: web.Application, site: Site) -> None:
    async def watching(_: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(_watch(site, _stamps(site.hosting.plugin_dir)))
        yield
        task.cancel()

    if site.hosting.reload:
        app.cleanup_ctx.append(watching)


def _stamps(plugin_dir: Path | None) -> dict[Path, int]:
    return {file: file.stat().st_mtime_ns for file in editable_files(plugin_dir)}


async def _watch(site: Site, loaded: dict[Path, int]) -> None:
    seen = loaded
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        with suppress(OSError):  # An editor may be replacing a file just now.
            last, seen = seen, await asyncio.to_thread(_stamps, site.hosting.plugin_dir)
            if seen == last != loaded:  # Saving has settled.
                forget_editable()
                await site.lobby.reinstall(catalog := load_catalog(site.hosting.plugin_dir))
                loaded = seen
                click.echo("\n".join(["The plugins were loaded again.", *map(str, catalog.failures)]))
