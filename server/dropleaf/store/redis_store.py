"""Tables in Redis or Valkey. Every change goes through commit.lua."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from redis.asyncio import Redis

from .group_commit import GroupCommit, Outcome
from .identity import new_identity, refuse_newer
from .protocol import (
    LONGEST_TAIL,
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
from .redis_history import RedisHistory, seq_of
from .redis_keys import keys_of, reporting_failure, script
from .redis_line import ScriptLine
from .text import decode, encode

log = logging.getLogger(__name__)

FORMAT = 1
_META = b"dropleaf:meta"
_TABLES = b"dropleaf:tables"
_COMMITS_BETWEEN_SEALS = 500
_SILENT_SECONDS = 8


def _receipt_key(table: str, key: str) -> bytes:
    return keys_of(table).receipt + b":" + encode(key)


def _arguments(commit: Commit) -> list[bytes | int]:
    changed: list[bytes] = []
    deleted: list[bytes] = []
    for entity, body in commit.entities.items():
        if body is None:
            deleted.append(encode(entity))
        else:
            changed += (encode(entity), body)
    receipt = (1, commit.receipt.body) if commit.receipt else (0, b"")
    counts = (len(changed) // 2, len(deleted), len(commit.messages))
    arguments: list[bytes | int] = [encode(commit.table), commit.seq, commit.entry, commit.news, *receipt, *counts]
    arguments += changed
    arguments += deleted
    for message in commit.messages:
        arguments += (encode(message.id), message.position, message.body)
    return arguments


def _outcome(answer: int | bytes) -> Outcome:
    if isinstance(answer, bytes):
        return Repeated(answer)
    if answer < 0:
        return StoreUnavailableError("Another program has overwritten one of this table's keys in Redis.")
    return Committed() if answer else Conflict()


class RedisStore:
    def __init__(self, client: Redis, history_folder: Path) -> None:
        # redis-py types each reply for every protocol and decoding at once; ours are always RESP2 bytes.
        self._redis: Any = client
        self._commit, self._hold = ScriptLine(client, "commit"), script(client, "hold")
        self._commits = GroupCommit(self._write)
        self._history = RedisHistory(client, history_folder)
        self._sealing: dict[str, asyncio.Task[None]] = {}
        self._process = new_identity()
        # Channels span all of a Redis's databases, and each of those may be another store.
        self._channel = f"dropleaf:news:{int(client.connection_pool.connection_kwargs.get('db', 0))}"

    async def identity(self) -> str | None:
        """The id that `claim` gave this store, if any. Refuses a newer format."""
        with reporting_failure():
            version, identity = await self._redis.hmget(_META, ["format", "identity"])
        refuse_newer("The data in Redis", int(version or 0), FORMAT)
        return decode(identity) if identity else None

    async def claim(self) -> str:
        """Gives the store its format and id, unless another server got there first."""
        with reporting_failure():
            steps = self._redis.pipeline().hsetnx(_META, "format", FORMAT).hsetnx(_META, "identity", new_identity())
            *_, identity = await steps.hget(_META, "identity").execute()
        return decode(identity)

    async def commit(self, commit: Commit) -> CommitResult:
        return await self._commits.submit(commit)

    async def _write(self, batch: list[Commit]) -> list[Outcome]:
        keys = [_TABLES]
        arguments: list[bytes | int] = [RECEIPT_SECONDS, self._process.encode()]
        for commit in batch:
            keys += keys_of(commit.table)[:6]
            keys.append(_receipt_key(commit.table, commit.receipt.key if commit.receipt else ""))
            arguments += _arguments(commit)
        answers = await self._commit.call(keys, arguments)
        for commit in batch:
            if commit.seq % _COMMITS_BETWEEN_SEALS == 0 and commit.table not in self._sealing:
                self._sealing[commit.table] = asyncio.create_task(self._seal(commit.table))
        return [_outcome(answer) for answer in answers]

    async def _seal(self, table: str) -> None:
        try:
            await self._history.seal(table)
        except (StoreUnavailableError, OSError) as error:
            log.warning("Old history stays in Redis for now: %s", error, extra={"table": table})
        finally:
            self._sealing.pop(table, None)

    async def load(self, table: str) -> StoredTable | None:
        keys = keys_of(table)
        with reporting_failure():
            seq, entities = await self._redis.pipeline().get(keys.seq).hgetall(keys.entities).execute()
        if seq is None:
            return None
        return StoredTable(int(seq), {decode(entity): body for entity, body in entities.items()})

    async def tables(self) -> list[str]:
        with reporting_failure():
            return [decode(table) for table in await self._redis.lrange(_TABLES, 0, -1)]

    async def seqs(self, tables: Sequence[str]) -> list[int]:
        with reporting_failure():
            found = await self._redis.mget([keys_of(table).seq for table in tables]) if tables else []
        return [int(seq or 0) for seq in found]

    async def tail(self, table: str, after: int) -> list[Step]:
        with reporting_failure():
            found = await self._redis.xrange(keys_of(table).log, after + 1, "+", LONGEST_TAIL)
        return [Step(seq_of(at), fields[b"entry"], fields.get(b"news")) for at, fields in found]

    async def hold(self, table: str, seconds: float) -> bool:
        with reporting_failure():
            return bool(await self._hold([keys_of(table).lease], [self._process, round(1000 * seconds)]))

    async def announce(self, message: bytes) -> None:
        with reporting_failure():
            await self._redis.publish(self._channel, message)

    async def announcements(self) -> AsyncIterator[bytes]:
        """Every process hears its own heartbeat, so a silence means that the link is dead."""
        with reporting_failure():
            async with self._redis.pubsub() as listener:
                await listener.subscribe(self._channel)
                while message := await listener.get_message(timeout=_SILENT_SECONDS):
                    yield message["data"] if message["type"] == "message" else b""
        raise StoreUnavailableError("Redis has fallen silent")

    async def damage(self, table: str) -> list[str]:
        return await self._history.damage(table)

    async def entity(self, table: str, entity: str) -> bytes | None:
        with reporting_failure():
            body: bytes | None = await self._redis.hget(keys_of(table).entities, encode(entity))
        return body

    async def receipt(self, table: str, key: str) -> bytes | None:
        with reporting_failure():
            body: bytes | None = await self._redis.get(_receipt_key(table, key))
        return body

    async def messages(self, table: str, *, before: int | None, limit: int) -> list[StoredMessage]:
        return await self._history.messages(table, before, limit)

    async def messages_by_id(self, table: str, ids: Sequence[str]) -> list[StoredMessage]:
        return await self._history.messages_by_id(table, ids)

    async def entries(self, table: str, *, before: int | None, limit: int) -> list[bytes]:
        return await self._history.entries(table, before, limit)

    async def stage(self, table: str, entries: Mapping[int, bytes], messages: Sequence[StoredMessage]) -> None:
        keys, steps = keys_of(table), self._redis.pipeline()
        for seq, entry in entries.items():
            steps.xadd(keys.log, {"entry": entry}, id=f"{seq}-0")
        if messages:
            steps.zadd(keys.positions, {encode(message.id): message.position for message in messages})
            steps.hset(keys.messages, mapping={encode(message.id): message.body for message in messages})
        with reporting_failure():
            await steps.execute()
        await self._seal(table)

    async def establish(self, table: str, stored: StoredTable) -> None:
        keys, steps = keys_of(table), self._redis.pipeline()
        if stored.entities:
            steps.hset(keys.entities, mapping={encode(entity): body for entity, body in stored.entities.items()})
        with reporting_failure():
            await steps.set(keys.seq, stored.seq).rpush(_TABLES, encode(table)).execute()

    async def erase(self, table: str) -> None:
        """Its receipts are left to expire."""
        with reporting_failure():
            await self._redis.pipeline().lrem(_TABLES, 0, encode(table)).unlink(*keys_of(table)).execute()
        await self._history.erase(table)

    async def ping(self) -> None:
        with reporting_failure():
            await self._redis.ping()

    async def close(self) -> None:
        await self._commits.close()
        await self._commit.close()
        for task in self._sealing.values():
            task.cancel()
        await asyncio.gather(*self._sealing.values(), return_exceptions=True)
        await self._redis.aclose(close_connection_pool=True)
