"""Tables in Redis or Valkey. Every change goes through commit.lua."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.resources import files
from typing import Any, NamedTuple
from urllib.parse import quote

from redis.asyncio import Redis
from redis.exceptions import RedisError

from .group_commit import GroupCommit, Outcome
from .identity import new_identity, refuse_newer
from .protocol import (
    RECEIPT_SECONDS,
    Commit,
    CommitResult,
    Committed,
    Conflict,
    Repeated,
    StoredMessage,
    StoredTable,
    StoreUnavailableError,
)
from .text import decode, encode

FORMAT = 1
_LAST_STREAM_ID = 2**64 - 1
_META = b"dropleaf:meta"
_TABLES = b"dropleaf:tables"


class _Keys(NamedTuple):
    seq: bytes
    entities: bytes
    log: bytes
    messages: bytes
    positions: bytes
    receipt: bytes  # The start of every receipt's key.


@lru_cache(maxsize=4096)
def _keys(table: str) -> _Keys:
    # Quoted, so that no table id can close the hash tag and name another table's keys.
    prefix = f"dropleaf:{{{quote(encode(table), safe='')}}}:"
    return _Keys(*(f"{prefix}{name}".encode() for name in _Keys._fields))


def _receipt_key(table: str, key: str) -> bytes:
    return _keys(table).receipt + b":" + encode(key)


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except (RedisError, OSError) as error:
        raise StoreUnavailableError(f"Redis: {error}") from error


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
    arguments: list[bytes | int] = [encode(commit.table), commit.seq, commit.entry, *receipt, *counts]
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
    def __init__(self, client: Redis) -> None:
        # redis-py types each reply for every protocol and decoding at once; ours are always RESP2 bytes.
        self._redis: Any = client
        self._script = client.register_script(files(__package__).joinpath("commit.lua").read_bytes())
        self._commits = GroupCommit(self._write)

    async def identity(self) -> str | None:
        """The id that `claim` gave this store, if any. Refuses a newer format."""
        with _reporting_failure():
            version, identity = await self._redis.hmget(_META, ["format", "identity"])
        refuse_newer("The data in Redis", int(version or 0), FORMAT)
        return decode(identity) if identity else None

    async def claim(self) -> str:
        """Gives the store its format and id, unless another server got there first."""
        with _reporting_failure():
            steps = self._redis.pipeline().hsetnx(_META, "format", FORMAT).hsetnx(_META, "identity", new_identity())
            *_, identity = await steps.hget(_META, "identity").execute()
        return decode(identity)

    async def commit(self, commit: Commit) -> CommitResult:
        return await self._commits.submit(commit)

    async def _write(self, batch: list[Commit]) -> list[Outcome]:
        keys = [_TABLES]
        arguments: list[bytes | int] = [RECEIPT_SECONDS]
        for commit in batch:
            keys += _keys(commit.table)[:-1]
            keys.append(_receipt_key(commit.table, commit.receipt.key if commit.receipt else ""))
            arguments += _arguments(commit)
        with _reporting_failure():
            answers = await self._script(keys, arguments)
        return [_outcome(answer) for answer in answers]

    async def load(self, table: str) -> StoredTable | None:
        keys = _keys(table)
        with _reporting_failure():
            seq, entities = await self._redis.pipeline().get(keys.seq).hgetall(keys.entities).execute()
        if seq is None:
            return None
        return StoredTable(int(seq), {decode(entity): body for entity, body in entities.items()})

    async def tables(self) -> list[str]:
        with _reporting_failure():
            return [decode(table) for table in await self._redis.lrange(_TABLES, 0, -1)]

    async def entity(self, table: str, entity: str) -> bytes | None:
        with _reporting_failure():
            body: bytes | None = await self._redis.hget(_keys(table).entities, encode(entity))
        return body

    async def receipt(self, table: str, key: str) -> bytes | None:
        with _reporting_failure():
            body: bytes | None = await self._redis.get(_receipt_key(table, key))
        return body

    async def messages(self, table: str, *, before: int | None, limit: int) -> list[StoredMessage]:
        if limit <= 0:
            return []
        keys = _keys(table)
        newest = "+inf" if before is None else f"({before}"
        with _reporting_failure():
            found = await self._redis.zrevrangebyscore(keys.positions, newest, "-inf", 0, limit, withscores=True)
            bodies = await self._redis.hmget(keys.messages, [name for name, _ in found]) if found else []
        return [StoredMessage(decode(name), int(at), body) for (name, at), body in zip(found, bodies, strict=True)]

    async def messages_by_id(self, table: str, ids: Sequence[str]) -> list[StoredMessage]:
        if not ids:
            return []
        keys = _keys(table)
        names = [encode(name) for name in ids]
        steps = self._redis.pipeline().hmget(keys.messages, names)
        for name in names:
            steps.zscore(keys.positions, name)
        with _reporting_failure():
            bodies, *positions = await steps.execute()
        found = zip(ids, positions, bodies, strict=True)
        return [StoredMessage(name, int(at), body) for name, at, body in found if body is not None]

    async def entries(self, table: str, *, before: int | None, limit: int) -> list[bytes]:
        if limit <= 0 or (before is not None and before <= 1):
            return []
        newest = "+" if before is None or before > _LAST_STREAM_ID else before - 1
        with _reporting_failure():
            found = await self._redis.xrevrange(_keys(table).log, newest, "-", limit)
        return [fields[b"entry"] for _, fields in found]

    async def stage(self, table: str, entries: Mapping[int, bytes], messages: Sequence[StoredMessage]) -> None:
        keys, steps = _keys(table), self._redis.pipeline()
        for seq, entry in entries.items():
            steps.xadd(keys.log, {"entry": entry}, id=f"{seq}-0")
        if messages:
            steps.zadd(keys.positions, {encode(message.id): message.position for message in messages})
            steps.hset(keys.messages, mapping={encode(message.id): message.body for message in messages})
        with _reporting_failure():
            await steps.execute()

    async def establish(self, table: str, stored: StoredTable) -> None:
        keys, steps = _keys(table), self._redis.pipeline()
        if stored.entities:
            steps.hset(keys.entities, mapping={encode(entity): body for entity, body in stored.entities.items()})
        with _reporting_failure():
            await steps.set(keys.seq, stored.seq).rpush(_TABLES, encode(table)).execute()

    async def erase(self, table: str) -> None:
        """Its receipts are left to expire."""
        with _reporting_failure():
            await self._redis.pipeline().lrem(_TABLES, 0, encode(table)).unlink(*_keys(table)).execute()

    async def ping(self) -> None:
        with _reporting_failure():
            await self._redis.ping()

    async def close(self) -> None:
        await self._commits.close()
        await self._redis.aclose(close_connection_pool=True)
