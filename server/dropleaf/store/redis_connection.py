"""Reaching a Redis, and finding out whether it is fit to keep campaigns."""

import asyncio
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import UnixDomainSocketConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, BusyLoadingError, RedisError, ResponseError

from .protocol import StoreSetupError

DURABLE_SETTINGS = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
_FIRST_ANSWER_SECONDS = 3
_BAD_ADDRESS = (
    "--redis-url is not a Redis address. Write it as redis://:PASSWORD@HOST:PORT/DATABASE, rediss://… or "
    "unix:///PATH, and percent-encode any of / ? # @ in the password."
)


def _options() -> dict[str, Any]:
    # No retries: a commit sent again after a lost reply would be reported as a conflict with itself.
    return {
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
        "socket_connect_timeout": 2,
        "socket_timeout": 10,
        "max_connections": 16,
        "timeout": 10,
    }


def socket_client(path: Path) -> Redis:
    pool = BlockingConnectionPool(connection_class=UnixDomainSocketConnection, path=str(path), **_options())
    return Redis(connection_pool=pool)


def url_client(url: str) -> Redis:
    try:
        public_address(url)
        pool = BlockingConnectionPool.from_url(url, **_options())
        pool.connection_kwargs["decode_responses"] = False
        pool.make_connection()  # type: ignore[no-untyped-call]  # Refuses unknown options; connects nowhere.
    except (ValueError, TypeError, RedisError):
        # The cause is dropped because it may quote the password.
        raise StoreSetupError(_BAD_ADDRESS) from None
    return Redis(connection_pool=pool)


def public_address(url: str) -> str:
    """The address without its user, password and options. Raises ValueError unless it is well formed."""
    parts = urlsplit(url)
    if parts.scheme == "unix" and parts.path and not parts.hostname:
        return f"unix://{parts.path}"
    database = parts.path.strip("/")
    # redis-py would quietly take localhost for a missing host, and database 0 for a mistyped one.
    if not parts.hostname or parts.port == 0 or parts.fragment or (database and not database.isdecimal()):
        raise ValueError("malformed Redis address")
    if "@" not in parts.netloc and "@" in parts.query.partition("=")[0]:
        raise ValueError("unescaped password")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


async def require_answer(client: Redis, address: str) -> None:
    """Fails quickly unless Redis answers. One that is still reading its files is waited for."""
    while True:
        try:
            async with asyncio.timeout(_FIRST_ANSWER_SECONDS):
                await client.ping()
            return
        except BusyLoadingError:
            await asyncio.sleep(0.1)
        except AuthenticationError:
            raise StoreSetupError(
                f"Redis at {address} refused the user name or password. Correct it in --redis-url."
            ) from None
        except (RedisError, OSError) as error:
            cause = str(error).rstrip(".") or "no answer"
            raise StoreSetupError(
                f"Cannot reach Redis at {address} ({cause}). Start it, or correct --redis-url."
            ) from None


async def durability_warning(client: Redis, address: str) -> str | None:
    found: dict[Any, Any] = {}
    try:
        for name in DURABLE_SETTINGS:
            found |= await client.config_get(name)
    except ResponseError:
        wanted = ", ".join(f"{name} {value}" for name, value in DURABLE_SETTINGS.items())
        return f"Warning: Redis at {address} does not show its settings. Make sure that it has {wanted}."
    unsafe = [
        f"{name} {value} (it is {found.get(name, 'unset')})"
        for name, value in DURABLE_SETTINGS.items()
        if found.get(name) != value
    ]
    return f"Warning: Redis at {address} can lose saved play. Set {', '.join(unsafe)}." if unsafe else None
