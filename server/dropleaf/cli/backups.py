"""`dropleaf backup`, `restore` and `doctor`. Each works whether or not a server is running."""

import asyncio
import shutil
import sys
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
import orjson

from dropleaf.archives.backups import backups_of
from dropleaf.archives.checkup import problems_of
from dropleaf.archives.exporting import write_archive
from dropleaf.archives.importing import import_archive
from dropleaf.archives.vault import Progress, Vault
from dropleaf.cli.options import data_dir_option, limit_option, read_limits, redis_url_option
from dropleaf.cli.plugin import plugin_dir_option
from dropleaf.dice import SystemDice
from dropleaf.engine.errors import Refusal
from dropleaf.engine.table import Setup
from dropleaf.engine.watchdog import Watchdog
from dropleaf.store import StoreSetupError, StoreUnavailableError, open_store
from dropleaf.store.folder import recall
from dropleaf.tabletop import load_catalog
from dropleaf.tabletop.character_files import file_stem
from dropleaf.tabletop.scenes import TABLE

_LITTLE_ROOM = 500 * 2**20


def _vault_options(command: Callable[..., None]) -> Callable[..., None]:
    return data_dir_option(redis_url_option(plugin_dir_option(limit_option(command))))


def _with_vault(
    work: Callable[[Vault], Awaitable[None]],
    *,
    data_dir: Path,
    redis_url: str | None,
    plugin_dir: Path | None,
    limit: tuple[str, ...],
    may_be_new: bool = False,
    say: Callable[[str], None] = lambda _: None,
) -> None:
    async def run() -> None:
        if not (may_be_new or redis_url or recall(data_dir)):
            raise StoreSetupError(f"There are no campaigns in {data_dir}. Pass the server's --data-dir.")
        catalog = load_catalog(plugin_dir)
        for failure in catalog.failures:
            say(f"Warning: {failure}")
        async with open_store(data_dir, redis_url=redis_url, kind=None, say=say, beside_server=True) as store:
            await work(Vault(store, Setup(catalog, SystemDice(), read_limits(limit), Watchdog(30)), data_dir))

    try:
        asyncio.run(run())
    except (StoreSetupError, StoreUnavailableError, Refusal, OSError) as error:
        raise click.ClickException(str(error)) from None


def _progress(title: str) -> Progress:
    """One line that is written over, at a terminal. Elsewhere, a line every few seconds."""
    last = datetime.now(UTC)

    def show(doing: str, share: float) -> None:
        nonlocal last
        at_terminal = sys.stderr.isatty()
        if (datetime.now(UTC) - last).total_seconds() > (0.2 if at_terminal else 3):
            last = datetime.now(UTC)
            click.echo(f"{title}: {doing.lower()} {share:.0%}" + "\x1b[K\r" * at_terminal, nl=not at_terminal, err=True)

    return show


async def _name(vault: Vault, table: str) -> str:
    try:
        return str(orjson.loads(await vault.store.entity(table, TABLE) or b"")["name"])
    except (ValueError, LookupError):
        return table


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--table", "only", help="One table, by its id or name.")
@_vault_options
def backup(folder: Path | None, only: str | None, **place: Any) -> None:
    """Write each table, whole and with its pictures, to a zip in FOLDER (by default a new one, here)."""
    target = folder or Path(f"dropleaf-backup_{datetime.now(UTC):%Y-%m-%d_%H%M%S}")

    async def work(vault: Vault) -> None:
        names = {table: await _name(vault, table) for table in await vault.store.tables()}
        if not (chosen := [table for table, name in names.items() if only in (None, table, name)]):
            raise Refusal(f"There is no table called {only}." if only else "There are no tables yet.")
        for table in chosen:
            path = target / f"{file_stem(names[table])}_{table}.zip"
            manifest = await write_archive(vault, table, path, progress=_progress(names[table]))
            click.echo(f"Wrote {path}" + (f", without {', '.join(manifest.missing)}" if manifest.missing else ""))

    _with_vault(work, **place)


@click.command()
@click.argument("archives", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@_vault_options
def restore(archives: tuple[Path, ...], **place: Any) -> None:
    """Bring back tables from zips, or from folders of them. Nothing is written over.

    A table that is gone returns with its links. One that is still there gets a copy beside it.
    """
    files = [
        file for path in archives for file in (sorted(path.glob("*.zip"), reverse=True) if path.is_dir() else [path])
    ]
    if not files:
        raise click.ClickException(f"There is no zip in {archives[0]}.")

    async def work(vault: Vault) -> None:
        for file in files:
            try:
                made = await import_archive(vault, file, in_place=True, progress=_progress(file.name))
            except Refusal as refusal:
                raise Refusal(f"{file}: {refusal}") from None
            click.echo(
                f"Restored {await _name(vault, made.table)} as table {made.table}. Open it from the host's page."
            )

    _with_vault(work, **place, may_be_new=True)


@click.command()
@_vault_options
def doctor(**place: Any) -> None:
    """Check the store, the plugins and every table. It changes nothing, and exits with 1 if it finds a problem."""
    problems: list[str] = []

    def say(line: str) -> None:
        click.echo(line)
        if line.lstrip().startswith("Warning"):
            problems.append(line)

    async def work(vault: Vault) -> None:
        if (free := shutil.disk_usage(vault.data_dir).free) < _LITTLE_ROOM:
            say(f"Warning: the data folder's disk has only {free // 2**20} MB free.")
        for table in await vault.store.tables():
            last = [f"last backed up {each.at:%Y-%m-%d %H:%M} UTC" for each in backups_of(vault, table)[-1:]]
            say(f"{await _name(vault, table)} ({table}): {last[0] if last else 'no automatic backup yet'}")
            async for problem in problems_of(vault, table):
                say(f"  Warning: {problem}")

    _with_vault(work, **place, say=say)
    if problems:
        raise click.ClickException(f"Problems found: {len(problems)}.")
    click.echo("No problems found.")
