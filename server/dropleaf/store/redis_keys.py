"""The names of a table's keys, the scripts that change them, and what a failure of Redis amounts to."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import quote

from redis.asyncio import Redis
from redis.commands.core import AsyncScript
from redis.exceptions import RedisError

from .protocol import StoreUnavailableError
from .text import encode


class Keys(NamedTuple):
    seq: bytes
    entities: bytes
    log: bytes
    messages: bytes
    positions: bytes
    lease: bytes
    receipt: bytes  # The start of every receipt's key.
    sealed_log: bytes
    sealed_messages: bytes


def quoted(table: str) -> str:
    """So that no table id can close the hash tag, or leave its folder."""
    return quote(encode(table), safe="").replace(".", "%2E")


@lru_cache(maxsize=4096)
def keys_of(table: str) -> Keys:
    return Keys(*(f"dropleaf:{{{quoted(table)}}}:{name}".encode() for name in Keys._fields))


def script(client: Redis, name: str) -> AsyncScript:
    return client.register_script(files(__package__).joinpath(f"{name}.lua").read_bytes())


@contextmanager
def reporting_failure() -> Iterator[None]:
    task = asyncio.current_task()
    cancels = task.cancelling() if task else 0
    try:
        yield
    except (RedisError, OSError) as error:
        raise StoreUnavailableError(f"Redis: {error}") from error
    if task and task.cancelling() > cancels:
        raise asyncio.CancelledError  # On Python 3.11, the wait_for in redis-py can swallow it.
