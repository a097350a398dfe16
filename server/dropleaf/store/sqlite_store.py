"""Tables in one SQLite file. One thread writes and one reads, so neither blocks the event loop."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from .group_commit import GroupCommit
from .identity import new_identity, refuse_newer
from .protocol import (
    RECEIPT_SECONDS,
    Commit,
    CommitResult,
    Committed,
    Conflict,
    Repeated,
    Step,
    StoredMessage,
    StoredTable,
    StoreUnavailableError,
)
from .text import decode, encode

T = TypeVar("T")

FORMAT = 1
_ABOVE_ALL = 2**63 - 1
_SWEEP_SECONDS = 60
# Ids are blobs, because they may hold any text. `number` orders the tables by age.
_SCHEMA = (
    "CREATE TABLE meta (identity TEXT NOT NULL)",
    "CREATE TABLE tables (number INTEGER PRIMARY KEY, id BLOB NOT NULL UNIQUE, seq INTEGER NOT NULL)",
    "CREATE TABLE entities (table_id BLOB, id BLOB, body BLOB NOT NULL, PRIMARY KEY (table_id, id))",
    "CREATE TABLE log (table_id BLOB, seq INTEGER, entry BLOB NOT NULL, PRIMARY KEY (table_id, seq))",
    "CREATE TABLE messages (table_id BLOB, id BLOB, position INTEGER, body BLOB NOT NULL, PRIMARY KEY (table_id, id))",
    "CREATE INDEX messages_by_position ON messages (table_id, position)",
    "CREATE TABLE receipts (table_id BLOB, key BLOB, expires INTEGER, body BLOB NOT NULL, PRIMARY KEY (table_id, key))",
    "CREATE INDEX receipts_by_expiry ON receipts (expires)",
    f"PRAGMA user_version = {FORMAT}",
)


class _Connection:
    """A connection and the only thread that uses it."""

    def __init__(self, path: Path, name: str) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1, name)
        self._database: sqlite3.Connection | None = None
        self._closed = False

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        if self._closed:
            raise StoreUnavailableError("The store is closed.")
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, lambda: work(self._connect()))
        except sqlite3.Error as error:
            raise StoreUnavailableError(f"SQLite: {error}") from error

    def _connect(self) -> sqlite3.Connection:
        if self._database is None:
            self._database = sqlite3.connect(self._path, isolation_level=None)
            self._database.execute("PRAGMA synchronous = FULL")
        return self._database

    def _disconnect(self) -> None:
        if self._database is not None:
            self._database.close()

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            await asyncio.wrap_future(self._thread.submit(self._disconnect))
            self._thread.shutdown()


@contextmanager
def _transaction(database: sqlite3.Connection, mode: str) -> Iterator[None]:
    database.execute(f"BEGIN {mode}")
    try:
        yield
        database.execute("COMMIT")
    finally:
        database.rollback()


def _value(database: sqlite3.Connection, query: str, *parameters: object) -> Any:
    row = database.execute(query, parameters).fetchone()
    return row[0] if row else None


def _receipt(database: sqlite3.Connection, table: bytes, key: str) -> bytes | None:
    query = "SELECT body FROM receipts WHERE table_id = ? AND key = ? AND expires > ?"
    body: bytes | None = _value(database, query, table, encode(key), time.time())
    return body


def _apply(database: sqlite3.Connection, commit: Commit) -> CommitResult:
    table = encode(commit.table)
    if commit.receipt and (earlier := _receipt(database, table, commit.receipt.key)) is not None:
        return Repeated(earlier)
    if commit.seq == 1:
        advanced = database.execute("INSERT INTO tables (id, seq) VALUES (?, 1) ON CONFLICT DO NOTHING", (table,))
    else:
        advanced = database.execute("UPDATE tables SET seq = seq + 1 WHERE id = ? AND seq = ?", (table, commit.seq - 1))
    if not advanced.rowcount:
        return Conflict()
    database.execute("INSERT INTO log VALUES (?, ?, ?)", (table, commit.seq, commit.entry))
    database.executemany(
        "INSERT INTO entities VALUES (?, ?, ?) ON CONFLICT (table_id, id) DO UPDATE SET body = excluded.body",
        [(table, encode(entity), body) for entity, body in commit.entities.items() if body is not None],
    )
    database.executemany(
        "DELETE FROM entities WHERE table_id = ? AND id = ?",
        [(table, encode(entity)) for entity, body in commit.entities.items() if body is None],
    )
    database.executemany(
        "INSERT INTO messages VALUES (?, ?, ?, ?) ON CONFLICT (table_id, id) DO UPDATE SET body = excluded.body",
        [(table, encode(message.id), message.position, message.body) for message in commit.messages],
    )
    if commit.receipt:
        database.execute(
            "INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?)",
            (table, encode(commit.receipt.key), int(time.time()) + RECEIPT_SECONDS, commit.receipt.body),
        )
    return Committed()


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer = _Connection(path, "sqlite-writer")
        self._reader = _Connection(path, "sqlite-reader")
        self._commits = GroupCommit(self._write)
        self._next_sweep = 0.0

    async def identity(self) -> str | None:
        """The id that `claim` gave this store, if any. Refuses a newer format."""

        def read(database: sqlite3.Connection) -> str | None:
            version = _value(database, "PRAGMA user_version")
            refuse_newer(str(self._path), version, FORMAT)
            return str(_value(database, "SELECT identity FROM meta")) if version else None

        return await self._writer.run(read)

    async def claim(self) -> str:
        """Gives a new file its schema and id."""
        identity = new_identity()

        def create(database: sqlite3.Connection) -> None:
            database.execute("PRAGMA journal_mode = WAL")
            with _transaction(database, "IMMEDIATE"):
                for statement in _SCHEMA:
                    database.execute(statement)
                database.execute("INSERT INTO meta VALUES (?)", (identity,))

        await self._writer.run(create)
        return identity

    async def commit(self, commit: Commit) -> CommitResult:
        return await self._commits.submit(commit)

    async def _write(self, batch: list[Commit]) -> list[CommitResult]:
        def write(database: sqlite3.Connection) -> list[CommitResult]:
            with _transaction(database, "IMMEDIATE"):
                if (now := time.time()) >= self._next_sweep:
                    self._next_sweep = now + _SWEEP_SECONDS
                    database.execute("DELETE FROM receipts WHERE expires <= ?", (now,))
                return [_apply(database, commit) for commit in batch]

        return await self._writer.run(write)

    async def _rows(self, query: str, *parameters: object) -> list[Any]:
        return await self._reader.run(lambda database: database.execute(query, parameters).fetchall())

    async def load(self, table: str) -> StoredTable | None:
        def read(database: sqlite3.Connection) -> StoredTable | None:
            with _transaction(database, "DEFERRED"):
                seq = _value(database, "SELECT seq FROM tables WHERE id = ?", encode(table))
                if seq is None:
                    return None
                rows = database.execute("SELECT id, body FROM entities WHERE table_id = ?", (encode(table),))
                return StoredTable(seq, {decode(entity): body for entity, body in rows})

        return await self._reader.run(read)

    async def tables(self) -> list[str]:
        return [decode(table) for (table,) in await self._rows("SELECT id FROM tables ORDER BY number")]

    async def seqs(self, tables: Sequence[str]) -> list[int]:
        def read(database: sqlite3.Connection) -> list[int]:
            return [_value(database, "SELECT seq FROM tables WHERE id = ?", encode(table)) or 0 for table in tables]

        return await self._reader.run(read)

    async def tail(self, table: str, after: int) -> list[Step]:
        query = "SELECT seq, entry FROM log WHERE table_id = ? AND seq > ? ORDER BY seq LIMIT 1"
        return [Step(seq, entry, None) for seq, entry in await self._rows(query, encode(table), after)]

    # One process serves this store, and all its history is in the one file.

    async def hold(self, table: str, seconds: float) -> bool:
        return True

    async def announce(self, message: bytes) -> None:
        pass

    async def announcements(self) -> AsyncIterator[bytes]:
        for message in list[bytes]():
            yield message

    async def damage(self, table: str) -> list[str]:
        return []

    async def entity(self, table: str, entity: str) -> bytes | None:
        query = "SELECT body FROM entities WHERE table_id = ? AND id = ?"
        rows = await self._rows(query, encode(table), encode(entity))
        return rows[0][0] if rows else None

    async def receipt(self, table: str, key: str) -> bytes | None:
        return await self._reader.run(lambda database: _receipt(database, encode(table), key))

    async def messages(self, table: str, *, before: int | None, limit: int) -> list[StoredMessage]:
        query = "SELECT id, position, body FROM messages WHERE table_id = ? AND position < ? ORDER BY 2 DESC LIMIT ?"
        rows = await self._rows(query, encode(table), *_page(before, limit))
        return [StoredMessage(decode(name), position, body) for name, position, body in rows]

    async def messages_by_id(self, table: str, ids: Sequence[str]) -> list[StoredMessage]:
        def read(database: sqlite3.Connection) -> list[StoredMessage]:
            query = "SELECT position, body FROM messages WHERE table_id = ? AND id = ?"
            return [
                StoredMessage(name, position, body)
                for name in ids
                for position, body in database.execute(query, (encode(table), encode(name)))
            ]

        return await self._reader.run(read)

    async def entries(self, table: str, *, before: int | None, limit: int) -> list[bytes]:
        query = "SELECT entry FROM log WHERE table_id = ? AND seq < ? ORDER BY seq DESC LIMIT ?"
        return [entry for (entry,) in await self._rows(query, encode(table), *_page(before, limit))]

    async def stage(self, table: str, entries: Mapping[int, bytes], messages: Sequence[StoredMessage]) -> None:
        name = encode(table)
        await self._write_rows(
            ("INSERT INTO log VALUES (?, ?, ?)", [(name, seq, entry) for seq, entry in entries.items()]),
            ("INSERT INTO messages VALUES (?, ?, ?, ?)", [(name, encode(m.id), m.position, m.body) for m in messages]),
        )

    async def establish(self, table: str, stored: StoredTable) -> None:
        name = encode(table)
        rows = [(name, encode(entity), body) for entity, body in stored.entities.items()]
        await self._write_rows(
            ("INSERT INTO tables (id, seq) VALUES (?, ?)", [(name, stored.seq)]),
            ("INSERT INTO entities VALUES (?, ?, ?)", rows),
        )

    async def erase(self, table: str) -> None:
        row = [(encode(table),)]
        parts = ("entities", "log", "messages", "receipts")
        await self._write_rows(
            ("DELETE FROM tables WHERE id = ?", row),
            *((f"DELETE FROM {part} WHERE table_id = ?", row) for part in parts),
        )

    async def _write_rows(self, *statements: tuple[str, Sequence[tuple[object, ...]]]) -> None:
        def write(database: sqlite3.Connection) -> None:
            with _transaction(database, "IMMEDIATE"):
                for statement, rows in statements:
                    database.executemany(statement, rows)

        await self._writer.run(write)

    async def ping(self) -> None:
        await self._rows("SELECT identity FROM meta")

    async def close(self) -> None:
        await self._commits.close()
        await self._reader.close()
        await self._writer.close()


def _page(before: int | None, limit: int) -> tuple[int, int]:
    """Bounds that fit SQLite's integers. It would read a negative limit as no limit."""
    return _ABOVE_ALL if before is None else max(-_ABOVE_ALL, min(before, _ABOVE_ALL)), max(limit, 0)
