"""What the server does by itself: rotating backups, one before any migration, and the end of deleted tables."""

import asyncio
import json
import logging
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import cast

import orjson
from filelock import FileLock, Timeout

from dropleaf.archives.exporting import write_archive
from dropleaf.archives.vault import Vault
from dropleaf.disk import write_whole
from dropleaf.engine.registry import DELETION
from dropleaf.extensions.catalog import Catalog
from dropleaf.store import StoreSetupError, StoreUnavailableError
from dropleaf.tabletop.custody import KEPT_DAYS

log = logging.getLogger(__name__)

_TIME = "%Y-%m-%d_%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d_\d{6})_(\d+)\.zip")
_SHAPES_FORMAT = 1


@dataclass(frozen=True, slots=True, order=True)
class Backup:
    at: datetime
    seq: int
    path: Path


def _folder(vault: Vault, table: str) -> Path:
    return vault.data_dir / "backups" / table


def backups_of(vault: Vault, table: str) -> list[Backup]:
    """The automatic ones, oldest first."""
    named = ((_NAME.fullmatch(path.name), path) for path in _folder(vault, table).glob("*.zip"))
    return sorted(Backup(datetime.strptime(m[1], _TIME).replace(tzinfo=UTC), int(m[2]), path) for m, path in named if m)


def _rotate(vault: Vault, table: str) -> None:
    """Keeps the latest, and as many again of the last of each day, so one long evening cannot push out a good one."""
    backups, kept = backups_of(vault, table), vault.setup.limits.backups_kept
    daily = list({backup.at.date(): backup for backup in backups}.values())
    for backup in {*backups} - {*backups[-kept:], *daily[-kept:]}:
        backup.path.unlink(missing_ok=True)


async def _back_up_if_due(vault: Vault, table: str, seq: int, now: datetime) -> None:
    limits = vault.setup.limits
    for last in (await asyncio.to_thread(backups_of, vault, table))[-1:]:
        if last.seq == seq or 0 <= (now - last.at).total_seconds() < 60 * limits.backup_minutes:
            return
    began = time.process_time()
    await write_archive(vault, table, _folder(vault, table) / f"{now:{_TIME}}_{seq}.zip", with_media=False)
    await asyncio.to_thread(_rotate, vault, table)
    await asyncio.sleep(min(1, 4 * (time.process_time() - began)))  # Play comes first.


async def _erase_if_due(vault: Vault, table: str, now: datetime) -> bool:
    deletion = await vault.store.entity(table, DELETION)
    if not deletion or now.timestamp() - orjson.loads(deletion)["at"] / 1000 < KEPT_DAYS * 86_400:
        return False
    await vault.store.erase(table)
    await asyncio.to_thread(vault.media.erase, table)
    await asyncio.to_thread(shutil.rmtree, _folder(vault, table), True)
    log.info("A deleted table was erased", extra={"table": table})
    return True


async def tend(vault: Vault, now: datetime) -> None:
    """One round. Of the processes that share the folder, one does it."""
    with suppress(Timeout), FileLock(vault.data_dir / "backups.lock", timeout=0):
        tables = await vault.store.tables()
        for table, seq in zip(tables, await vault.store.seqs(tables), strict=True):
            try:
                if not await _erase_if_due(vault, table, now) and vault.setup.limits.backups_kept:
                    await _back_up_if_due(vault, table, seq, now)
            except (OSError, ValueError) as error:
                log.error("A backup failed: %s", error, extra={"table": table})


def _shapes(catalog: Catalog) -> dict[str, object]:
    shapes: dict[str, object] = {"dropleaf": version("dropleaf")}
    for plugin in catalog.plugins.values():
        for mark, models in ((":", plugin.kinds), ("@", plugin.data_models)):
            shapes |= {f"{plugin.id}{mark}{kind}": model.version() for kind, model in models.items()}
    return shapes


async def back_up_before_migrating(vault: Vault, say: Callable[[str], None]) -> None:
    """Data is migrated as it is next used, so a backup made before anything is served has it in its old shape."""
    record, shapes = vault.data_dir / "versions.json", _shapes(cast(Catalog, vault.setup.installed))
    try:
        known = dict(json.loads(record.read_bytes())["versions"])
    except (OSError, ValueError, KeyError, TypeError):
        known = {}
    try:
        # A shape that is new here, and already past its first version, may have data from another server.
        if any(known.get(name, 1) != shape for name, shape in shapes.items()) and (
            tables := await vault.store.tables()
        ):
            name = f"before-upgrade_{datetime.now(UTC):{_TIME}}.zip"
            say(f"Stored data may be migrated. Each table is backed up first, as backups/TABLE/{name}.")
            for table in tables:
                await write_archive(vault, table, _folder(vault, table) / name, with_media=False)
        if known | shapes != known:
            write_whole(record, json.dumps({"format": _SHAPES_FORMAT, "versions": known | shapes}, indent=2).encode())
    except (OSError, StoreUnavailableError) as error:
        raise StoreSetupError(f"The backup before an upgrade failed ({error}), so nothing was migrated.") from error
