"""`--reload`: plays on with a plugin's new code as soon as its files change."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from dropleaf.archives.backups import back_up_before_migrating
from dropleaf.extensions.discovery import editable_files, forget_editable
from dropleaf.store import StoreSetupError
from dropleaf.tabletop import load_catalog
from dropleaf.web.site import Site

_LOOK_SECONDS = 0.4


def _stamps(plugin_dir: Path | None) -> dict[Path, int]:
    return {file: file.stat().st_mtime_ns for file in editable_files(plugin_dir)}


async def watch_plugins(site: Site) -> None:
    seen = loaded = _stamps(site.hosting.plugin_dir)
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        with suppress(OSError):  # An editor may be replacing a file just now.
            last, seen = seen, await asyncio.to_thread(_stamps, site.hosting.plugin_dir)
            if seen == last != loaded:  # Saving has settled.
                loaded = seen
                await _reload(site)


async def _reload(site: Site) -> None:
    forget_editable()
    catalog = load_catalog(site.hosting.plugin_dir)
    try:
        await back_up_before_migrating(
            replace(site.vault, setup=replace(site.lobby.setup, installed=catalog)), click.echo
        )
    except StoreSetupError as error:
        click.echo(f"The old plugins stay. {error}")
    else:
        await site.lobby.reinstall(catalog)
        click.echo("\n".join(["The plugins were loaded again.", *map(str, catalog.failures)]))
