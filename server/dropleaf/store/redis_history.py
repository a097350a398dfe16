"""A table's log and chat. Redis is memory, so it keeps the latest, and the rest is sealed into files."""

import asyncio
import hashlib
import json
import logging
import shutil
from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Any

from redis.asyncio import Redis

from . import sealed_files
from .protocol import StoredMessage
from .redis_keys import keys_of, quoted, reporting_failure, script
from .sealed_files import SealedFile
from .text import decode, encode

log = logging.getLogger(__name__)

KEPT = 1500
PER_FILE = 1000
_LAST_STREAM_ID = 2**64 - 1


def seq_of(stream_id: bytes) -> int:
    return int(stream_id.partition(b"-")[0])


class RedisHistory:
    """Readers ask for the list of files last, so they miss nothing that is sealed while they read."""

    def __init__(self, client: Redis, folder: Path) -> None:
        self._redis: Any = client
        self._folder = folder
        self._seal = script(client, "seal")

    async def entries(self, table: str, before: int | None, limit: int) -> list[bytes]:
        if limit <= 0 or (before is not None and before <= 1):
            return []
        keys = keys_of(table)
        newest = "+" if before is None or before > _LAST_STREAM_ID else before - 1
        with reporting_failure():
            found = await self._redis.xrevrange(keys.log, newest, "-", limit)
        bodies = [fields[b"entry"] for _, fields in found]
        if len(bodies) < limit and (oldest := seq_of(found[-1][0]) if found else before) != 1:
            bodies += [each.body for each in await self._older(table, keys.sealed_log, oldest, limit - len(bodies))]
        return bodies

    async def messages(self, table: str, before: int | None, limit: int) -> list[StoredMessage]:
        if limit <= 0:
            return []
        keys = keys_of(table)
        newest = "+inf" if before is None else f"({before}"
        with reporting_failure():
            places = await self._redis.zrevrangebyscore(keys.positions, newest, "-inf", 0, limit, withscores=True)
        found, sealed_to = await self._in_memory(table, places)
        if sealed_to is None or (len(found) == limit and found[-1].position > sealed_to):
            return found
        # An old message that was changed is in memory again, and that is the one that counts.
        merged = {each.id: each for each in (*await self._older(table, keys.sealed_messages, before, limit), *found)}
        return sorted(merged.values(), key=lambda each: -each.position)[:limit]

    async def messages_by_id(self, table: str, ids: Sequence[str]) -> list[StoredMessage]:
        keys, names = keys_of(table), [encode(name) for name in ids]
        with reporting_failure():
            scores = await self._redis.zmscore(keys.positions, names) if names else []
        places = [(name, at) for name, at in zip(names, scores, strict=True) if at is not None]
        found = {each.id: each for each in (await self._in_memory(table, places))[0]}
        if missing := set(ids) - found.keys():
            for file in await self._files(keys.sealed_messages):
                if any(map(file.may_hold, missing)):
                    found |= {each.id: each for each in await self._read(table, file) if each.id in missing}
        return [found[name] for name in ids if name in found]

    async def seal(self, table: str) -> None:
        """A file is on disk before Redis lets go of what it holds."""
        while await self._seal_log(table) | await self._seal_messages(table):
            pass

    async def damage(self, table: str) -> list[str]:
        keys = keys_of(table)
        files = await self._files(keys.sealed_log) + await self._files(keys.sealed_messages)
        return [file.name for file in files if not await self._read(table, file)]

    async def erase(self, table: str) -> None:
        await asyncio.to_thread(shutil.rmtree, self._folder / quoted(table), True)

    async def _seal_log(self, table: str) -> bool:
        keys = keys_of(table)
        with reporting_failure():
            count, length = await self._redis.pipeline().llen(keys.sealed_log).xlen(keys.log).execute()
            if length < KEPT + PER_FILE:
                return False
            found = await self._redis.xrange(keys.log, count=PER_FILE)
        records = [StoredMessage("", seq_of(at), fields[b"entry"]) for at, fields in found]
        return await self._keep(table, "log", records, [keys.sealed_log, keys.log], count, [records[-1].position + 1])

    async def _seal_messages(self, table: str) -> bool:
        keys = keys_of(table)
        with reporting_failure():
            count, last = (
                await self._redis.pipeline().llen(keys.sealed_messages).lindex(keys.sealed_messages, -1).execute()
            )
            oldest = f"({SealedFile(*json.loads(last)).last}" if last else "-inf"
            if await self._redis.zcount(keys.positions, oldest, "+inf") < KEPT + PER_FILE:
                return False
            places = await self._redis.zrangebyscore(keys.positions, oldest, "+inf", 0, PER_FILE, withscores=True)
        records, _ = await self._in_memory(table, places)
        sums = [part for each in records for part in (encode(each.id), hashlib.sha1(each.body).hexdigest())]
        touched = [keys.sealed_messages, keys.messages, keys.positions]
        return bool(records) and await self._keep(table, "chat", records, touched, count, sums)

    async def _keep(
        self, table: str, part: str, records: list[StoredMessage], keys: list[bytes], count: int, more: list[Any]
    ) -> bool:
        file = await asyncio.to_thread(sealed_files.write, self._folder / quoted(table), part, records)
        with reporting_failure():
            return bool(await self._seal(keys, [count, json.dumps(astuple(file)), *more]))

    async def _in_memory(self, table: str, places: list[tuple[bytes, float]]) -> tuple[list[StoredMessage], int | None]:
        """Those of these messages that are still there, and the last position that is sealed."""
        keys, steps = keys_of(table), self._redis.pipeline()
        steps.hmget(keys.messages, [name for name, _ in places] or [b""]).lindex(keys.sealed_messages, -1)
        with reporting_failure():
            bodies, last = await steps.execute()
        found = zip(places, bodies, strict=False)
        messages = [StoredMessage(decode(name), int(at), body) for (name, at), body in found if body is not None]
        return messages, SealedFile(*json.loads(last)).last if last else None

    async def _files(self, key: bytes) -> list[SealedFile]:
        with reporting_failure():
            return [SealedFile(*json.loads(record)) for record in await self._redis.lrange(key, 0, -1)]

    async def _older(self, table: str, key: bytes, before: int | None, limit: int) -> list[StoredMessage]:
        found: list[StoredMessage] = []
        for file in reversed(await self._files(key)):
            if len(found) < limit and (before is None or file.first < before):
                records = reversed(await self._read(table, file))
                found += [each for each in records if before is None or each.position < before]
        return found[:limit]

    async def _read(self, table: str, file: SealedFile) -> list[StoredMessage]:
        try:
            return await asyncio.to_thread(sealed_files.read, self._folder / quoted(table) / file.name)
        except OSError as error:
            log.warning("A part of the history cannot be read: %s", error, extra={"table": table})
            return []
