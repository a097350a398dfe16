"""A connection kept for one script. The pool, and redis-py's own packing, cost more than a commit does in Redis."""

import asyncio
from contextlib import suppress
from typing import Any, cast

import hiredis
from redis.asyncio import Redis
from redis.exceptions import NoScriptError, RedisError

from .protocol import StoreUnavailableError
from .redis_keys import reporting_failure, script


class ScriptLine:
    """One call at a time. redis-py closes the connection after any failure, so no late reply is taken for the next."""

    def __init__(self, client: Redis, name: str) -> None:
        self._script = script(client, name)
        self._pool = cast(Any, client.connection_pool)
        self._connection = self._pool.make_connection()
        # One deadline covers a whole call, where redis-py would start a task to time each write.
        self._patience, self._connection.socket_timeout = self._connection.socket_timeout, None

    async def call(self, keys: list[bytes], arguments: list[bytes | int]) -> Any:
        with reporting_failure():
            try:
                async with asyncio.timeout(self._patience):
                    await self._make_ready()
                    try:
                        return await self._ask(b"EVALSHA", self._script.sha, len(keys), *keys, *arguments)
                    except NoScriptError:
                        return await self._ask(b"EVAL", self._script.script, len(keys), *keys, *arguments)
            except TimeoutError:
                await self._connection.disconnect(nowait=True)
                raise StoreUnavailableError(f"Redis did not answer in {self._patience:g} seconds") from None

    async def close(self) -> None:
        await self._connection.disconnect(nowait=True)

    async def _make_ready(self) -> None:
        with suppress(RedisError):  # Redis has restarted.
            if self._connection.is_connected and not await self._connection.can_read():
                return
        await self._pool.ensure_connection(self._connection)

    async def _ask(self, *command: Any) -> Any:
        await self._connection.send_packed_command(hiredis.pack_command(command), check_health=False)
        return await self._connection.read_response()
