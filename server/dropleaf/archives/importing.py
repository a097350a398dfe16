"""Makes a table from an archive. It does not exist until all of it is checked and stored."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from time import time_ns

import orjson

from dropleaf.archives.reading import ArchiveReader, bad_archive
from dropleaf.archives.vault import Progress, Vault, silently
from dropleaf.engine.archive import Archive
from dropleaf.engine.calendar import CALENDAR
from dropleaf.engine.clock import CLOCK
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import PluginFault
from dropleaf.engine.model import Json
from dropleaf.engine.registry import RULES
from dropleaf.engine.secrecy import ANY_GM
from dropleaf.engine.table import Request, Table, finish
from dropleaf.live.credentials import hashed, is_table_id, new_secret, new_table_id, new_token
from dropleaf.live.loading import load_sight_if_wanted
from dropleaf.live.records import stored_message
from dropleaf.live.wire import TableCreated
from dropleaf.store import StoredTable, StoreUnavailableError
from dropleaf.tabletop.custody import Reopening, files_of
from dropleaf.tabletop.panels import PANELS
from dropleaf.tabletop.scenes import TABLE

_PAGE = 500
_PAGE_BYTES = 8 * 2**20
_EVERY_TABLE_HAS = (TABLE, RULES, CLOCK, CALENDAR, PANELS)  # Each is its own kind.


async def import_archive(
    vault: Vault, path: Path, *, in_place: bool = False, progress: Progress = silently
) -> TableCreated:
    """With `in_place`, a backup of a table that the store has lost gets its old id back, and its links work again."""
    with await asyncio.to_thread(ArchiveReader, path, vault.setup.limits) as archive:
        manifest = archive.manifest
        table = await _checked(vault, manifest.seq, await asyncio.to_thread(archive.entities))
        in_place = in_place and manifest.whole and is_table_id(manifest.table)
        in_place = in_place and await vault.store.seqs([manifest.table]) == [0]
        table_id = manifest.table if in_place else new_table_id()
        made = TableCreated(table=table_id, gm_token=new_token(table_id), invite=new_secret())
        try:
            await vault.store.erase(table_id)  # What an import that was cut short left behind.
            async for entries in _pages(archive.entries()):
                await vault.store.stage(table_id, dict(entries), [])
                progress("Log", entries[-1][0] / manifest.seq)
            async for messages in _pages(archive.messages()):
                await vault.store.stage(table_id, {}, [stored_message(orjson.loads(body)) for _, body in messages])
                progress("Chat", messages[-1][0] / manifest.seq)
            missing = await asyncio.to_thread(_keep_media, vault, archive, table_id, table.state.entities, progress)
            keys = {"gm_key": hashed(made.gm_token), "invite_key": hashed(made.invite)}
            lost = list(dict.fromkeys([*missing, *(name for name in manifest.missing if name.endswith(".gz"))]))
            order = Reopening(**keys, keep_links=in_place, plugins=[manifest.ruleset, *manifest.plugins], missing=lost)
            await _reopen(vault, table_id, table, order)
        except BaseException:
            await asyncio.shield(_clear_away(vault, table_id, media=not in_place))
            raise
    return made


async def _pages(items: Iterator[tuple[int, bytes]]) -> AsyncIterator[list[tuple[int, bytes]]]:
    def page() -> list[tuple[int, bytes]]:
        found, size = [], 0
        for item in islice(items, _PAGE):
            found.append(item)
            if (size := size + len(item[1])) > _PAGE_BYTES:
                break
        return found

    while found := await asyncio.to_thread(page):
        yield found


async def _checked(vault: Vault, seq: int, entities: dict[str, Json]) -> Table:
    for key in _EVERY_TABLE_HAS:
        if entities.get(key, {}).get("kind") != key:
            raise bad_archive(f"it lacks the entity {key}")
    try:
        table = Table(vault.setup, seq, entities)
    except (TypeError, AttributeError) as error:
        raise bad_archive(f"an entity's links or switches are not ids ({error})") from None
    for count, key in enumerate(entities):
        try:
            table.as_seat(ANY_GM).find(Entity, key)
        except PluginFault as fault:
            raise bad_archive(f"in {fault.where}, {fault.problem}") from None
        if count % 100 == 0:
            await asyncio.sleep(0)
    return table


def _keep_media(
    vault: Vault, archive: ArchiveReader, table_id: str, entities: dict[str, Json], progress: Progress
) -> list[str]:
    """The names of the files in use that could not be had."""
    media, names, source = vault.media, archive.media(), archive.manifest.table
    scratch = media.new_scratch()
    try:
        for count, name in enumerate(names):
            with (scratch / name).open("wb") as file:
                archive.copy_media(name, file)
            media.keep(table_id, scratch / name, name)
            progress("Pictures", (count + 1) / len(names))
        # An automatic backup leaves its table's files where they are.
        for old in media.files(source) if is_table_id(source) and archive.manifest.whole else ():
            if not media.path(table_id, old.name).exists():
                media.keep(table_id, Path(shutil.copy(old, scratch)), old.name)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return [title for name, title in files_of(entities) if not media.path(table_id, name).exists()]


async def _reopen(vault: Vault, table_id: str, table: Table, order: Reopening) -> None:
    await load_sight_if_wanted(table.state)
    try:
        outcome = finish(table.run(Request(None, "table.reopen", order.to_json()), Archive(), time_ns() // 1_000_000))
    except PluginFault as fault:
        raise bad_archive(f"its table does not open ({fault})") from None
    table.apply(outcome, ())
    messages = [stored_message(change.after) for change in outcome.messages if change.after]
    await vault.store.stage(table_id, {outcome.seq: orjson.dumps(outcome.entry.to_json())}, messages)
    entities = {key: orjson.dumps(entity) for key, entity in table.state.entities.items()}
    await vault.store.establish(table_id, StoredTable(outcome.seq, entities))


async def _clear_away(vault: Vault, table_id: str, *, media: bool) -> None:
    with suppress(StoreUnavailableError):
        await vault.store.erase(table_id)
        if media:
            await asyncio.to_thread(vault.media.erase, table_id)
