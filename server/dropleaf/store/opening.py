"""Chooses the store from the flags, the data folder and the machine, and opens it.

Redis modules are imported where they are used, so that a SQLite server and other commands do not wait for redis-py.
"""

import os
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Literal, Protocol

from . import folder
from .folder import Kind, Record
from .protocol import Store, StoreSetupError, StoreUnavailableError
from .sqlite_store import SqliteStore

Say = Callable[[str], None]
Flag = Literal["redis", "sqlite"] | None

_NEW_FOLDER = "or choose another --data-dir to start afresh."


class _Identified(Store, Protocol):
    async def identity(self) -> str | None: ...

    async def claim(self) -> str: ...


@asynccontextmanager
async def open_store(
    data_dir: Path, *, redis_url: str | None, kind: Flag, say: Say, beside_server: bool = False
) -> AsyncIterator[Store]:
    """Yields the store that `data_dir` belongs to, or raises `StoreSetupError`. `say` gets one-line notices.

    With `beside_server`, it shares the store of a server that is running there.
    """
    data_dir = data_dir.absolute()
    async with AsyncExitStack() as stack:
        try:
            # Flags that do not fit the folder are refused here, before anything is created.
            _choose(data_dir, folder.recall(data_dir), redis_url, kind)
            if redis_url:
                store = await _open_external(stack, data_dir, redis_url, say)
            else:
                try:
                    store = await _open_local(stack, data_dir, kind, say)
                except folder.FolderInUseError:
                    if not beside_server:
                        raise
                    store = await _open_beside(stack, data_dir)
        except OSError as error:
            raise StoreSetupError(
                f"Cannot use the data folder {data_dir} ({error.strerror or error}). "
                "Make it a folder that this user can write to, or choose another --data-dir."
            ) from error
        except StoreUnavailableError as error:
            remedy = "Check --redis-url and that Redis can write." if redis_url else "Check its files and free space."
            raise StoreSetupError(f"Cannot open the store of {data_dir} ({error}). {remedy}") from error
        yield store


def _redis_program() -> str | None:
    found = shutil.which("redis-server") or shutil.which("valkey-server")
    return str(Path(found).absolute()) if found and os.name == "posix" else None


def _choose(data_dir: Path, record: Record | None, redis_url: str | None, flag: Flag) -> Kind:
    if redis_url and flag == "sqlite":
        raise StoreSetupError("--store sqlite and --redis-url name different stores. Leave one of them out.")
    keeps = f"{data_dir} keeps its tables in"
    match record:
        case None if redis_url:
            return Kind.EXTERNAL_REDIS
        case None if flag == "sqlite" or (flag is None and not _redis_program()):
            return Kind.SQLITE
        case None if not _redis_program():
            raise StoreSetupError(
                "--store redis needs redis-server or valkey-server on PATH. "
                "Install one, give --redis-url, or use --store sqlite."
            )
        case None:
            return Kind.PRIVATE_REDIS
        case Record(Kind.SQLITE) if redis_url or flag == "redis":
            raise StoreSetupError(f"{keeps} SQLite. Leave out --redis-url and --store redis, {_NEW_FOLDER}")
        case Record(Kind.PRIVATE_REDIS) if redis_url or flag == "sqlite":
            raise StoreSetupError(f"{keeps} a private Redis. Leave out --redis-url and --store sqlite, {_NEW_FOLDER}")
        case Record(Kind.PRIVATE_REDIS) if not _redis_program():
            raise StoreSetupError(
                f"{keeps} a private Redis, but neither redis-server nor valkey-server is on PATH. "
                f"Install one again, {_NEW_FOLDER}"
            )
        case Record(Kind.EXTERNAL_REDIS) if not redis_url:
            raise StoreSetupError(f"{keeps} Redis at {record.address}. Give that with --redis-url, {_NEW_FOLDER}")
    if record.kind is not Kind.EXTERNAL_REDIS and not folder.holds_files(data_dir, record.kind):
        missing = data_dir / (folder.SQLITE_FILE if record.kind is Kind.SQLITE else folder.REDIS_FOLDER)
        raise StoreSetupError(f"The saved tables in {missing} are missing. Restore them from a backup, {_NEW_FOLDER}")
    return record.kind


async def _open_external(stack: AsyncExitStack, data_dir: Path, url: str, say: Say) -> Store:
    from .redis_connection import durability_warning, public_address, require_answer, url_client
    from .redis_store import RedisStore

    client = url_client(url)
    address = public_address(url)
    store = RedisStore(client, data_dir / folder.HISTORY_FOLDER)
    stack.push_async_callback(store.close)
    await require_answer(client, address)
    warning = await durability_warning(client, address)
    await _bind(store, data_dir, Kind.EXTERNAL_REDIS, address)
    say(f"Tables are kept in Redis at {address}.")
    if warning:
        say(warning)
    return store


async def _open_local(stack: AsyncExitStack, data_dir: Path, flag: Flag, say: Say) -> Store:
    folder.make_writable(data_dir)
    stack.enter_context(folder.exclusive(data_dir))
    record = folder.recall(data_dir)  # Read again, now that no other server can change it.
    kind = _choose(data_dir, record, None, flag)
    program = _redis_program()
    store: _Identified
    if kind is Kind.PRIVATE_REDIS and program:
        from .private_redis import private_redis
        from .redis_store import RedisStore

        place = data_dir / folder.REDIS_FOLDER
        is_new = not place.exists()
        try:
            client = await stack.enter_async_context(private_redis(program, place, say))
            store = RedisStore(client, data_dir / folder.HISTORY_FOLDER)
        except StoreSetupError as error:
            if not is_new:
                raise
            shutil.rmtree(place)
            raise StoreSetupError(f"{error}. Repair it, or use --store sqlite.") from error
        notice = f"Tables are kept in a private Redis, in {place}."
    else:
        place = data_dir / folder.SQLITE_FILE
        store = SqliteStore(place)
        reason = "Redis is not installed, so tables" if flag is None and not program else "Tables"
        notice = f"{reason} are kept in SQLite, in {place}."
    stack.push_async_callback(store.close)
    await _bind(store, data_dir, kind)
    say(notice)
    return store


async def _open_beside(stack: AsyncExitStack, data_dir: Path) -> Store:
    store: _Identified
    if folder.holds_files(data_dir, Kind.SQLITE):
        store = SqliteStore(data_dir / folder.SQLITE_FILE)
    else:
        from .private_redis import client_of
        from .redis_store import RedisStore

        store = RedisStore(
            stack.enter_context(client_of(data_dir / folder.REDIS_FOLDER)), data_dir / folder.HISTORY_FOLDER
        )
    stack.push_async_callback(store.close)
    await store.identity()
    return store


def serves_one_process(data_dir: Path, redis_url: str | None, kind: Flag) -> bool:
    return _choose(data_dir, folder.recall(data_dir), redis_url, kind) is Kind.SQLITE


async def _bind(store: _Identified, data_dir: Path, kind: Kind, address: str | None = None) -> None:
    """Ties a new folder to this store, and refuses any store but its own for an old one."""
    record = folder.recall(data_dir)
    identity = await store.identity()
    if record and record.identity and identity != record.identity:
        state = "is empty" if identity is None else "holds another server's tables"
        if address:
            raise StoreSetupError(
                f"Redis at {address} {state}, but {data_dir} kept its tables in Redis at {record.address}. "
                f"Correct --redis-url or restore that Redis from a backup, {_NEW_FOLDER}"
            )
        raise StoreSetupError(
            f"The store in {data_dir} {state}: it is not the one that {folder.RECORD_FILE} names. "
            f"Restore the whole folder from a backup, {_NEW_FOLDER}"
        )
    folder.make_writable(data_dir)
    current = Record(kind, identity or await store.claim(), address)
    if current != record:
        folder.remember(data_dir, current)
