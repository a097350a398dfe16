"""A Redis or Valkey of the server's own: files in the data folder, a Unix socket, no port."""

import asyncio
import os
import subprocess
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from redis.asyncio import Redis
from redis.exceptions import RedisError

from .folder import Kind, holds_files
from .protocol import StoreSetupError
from .redis_connection import DURABLE_SETTINGS, socket_client

_SOCKET = "redis.sock"
_LONGEST_SOCKET_PATH = 100  # The system's limit is 104 bytes on macOS and 108 on Linux.
_STOP_SECONDS = 20
_SETTINGS = {
    **DURABLE_SETTINGS,
    "port": "0",
    "unixsocket": _SOCKET,
    "unixsocketperm": "600",
    "save": "",
    "loglevel": "warning",
}
# Becomes Redis, beside a watcher that stops it when our end of stdin closes. That happens even if we are killed.
_TETHER = 'exec 3<&0; (read -r _ <&3; kill -TERM 0) & exec "$@" </dev/null 3<&-'


@asynccontextmanager
async def private_redis(program: str, folder: Path, say: Callable[[str], None]) -> AsyncIterator[Redis]:
    """Yields a client of a running Redis, which is started again whenever it dies."""
    folder.mkdir(mode=0o700, exist_ok=True)
    with client_of(folder) as client:
        process = _Process(program, folder, client)
        try:
            await process.start()
            keeper = asyncio.create_task(process.keep_running(say))
            try:
                yield client
            finally:
                keeper.cancel()
                await asyncio.wait([keeper])
        finally:
            await client.aclose(close_connection_pool=True)
            await process.stop()


@contextmanager
def client_of(folder: Path) -> Iterator[Redis]:
    """It goes through a link to the folder, if the path of a socket inside would be too long."""
    if len(os.fsencode(folder / _SOCKET)) <= _LONGEST_SOCKET_PATH:
        yield socket_client(folder / _SOCKET)
        return
    parent = None if len(os.fsencode(tempfile.gettempdir())) < 60 else "/tmp"
    with tempfile.TemporaryDirectory(prefix="dropleaf-", dir=parent) as short:
        link = Path(short, "redis")
        link.symlink_to(folder)
        yield socket_client(link / _SOCKET)


class _Process:
    def __init__(self, program: str, folder: Path, client: Redis) -> None:
        self._program = program
        self._folder = folder
        self._client = client
        self._child: subprocess.Popen[bytes] | None = None

    async def start(self) -> None:
        log_path = self._folder / "redis.log"
        settings = [word for name, value in _SETTINGS.items() for word in (f"--{name}", value)]
        with (self._folder / "redis.lock").open("ab") as lock, log_path.open("ab") as log:
            await self._outlast_predecessor(lock)
            log_start = log.tell()
            child = self._child = subprocess.Popen(
                ["/bin/sh", "-c", _TETHER, "sh", self._program, *settings],
                cwd=self._folder,
                env={**os.environ, "LC_ALL": "C"},  # Redis refuses to start in a locale that is not installed.
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                pass_fds=[lock.fileno()],
                start_new_session=True,  # Out of reach of Ctrl-C, so that it outlives the last commit.
            )
        while child.poll() is None:
            with suppress(RedisError, OSError):
                await self._client.ping()
                return
            await asyncio.sleep(0.01)
        output = log_path.read_bytes()[log_start:].decode(errors="replace").strip().splitlines()
        cause = " ".join(output[-2:]) or f"exit status {child.returncode}"
        raise StoreSetupError(f"{self._program} did not start in {self._folder}: {cause}")

    async def _outlast_predecessor(self, lock: BinaryIO) -> None:
        """Redis inherits the lock, so it is free only when no earlier Redis can still write these files."""
        import fcntl  # Windows has neither this module nor a private Redis.

        try:
            async with asyncio.timeout(_STOP_SECONDS):
                while True:
                    with suppress(BlockingIOError):
                        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        return
                    with suppress(RedisError, OSError):
                        await self._client.shutdown()
                    await asyncio.sleep(0.02)
        except TimeoutError:
            raise StoreSetupError(
                f"An earlier Redis is still using {self._folder}. Stop that process, then start again."
            ) from None

    async def keep_running(self, say: Callable[[str], None]) -> None:
        last_failure = None
        while True:
            await asyncio.sleep(1 if last_failure else 0.2)
            if self._child is not None and self._child.poll() is None:
                continue
            await self.stop()
            try:
                if not holds_files(self._folder.parent, Kind.PRIVATE_REDIS):
                    raise StoreSetupError(f"its files are missing from {self._folder}.")
                await self.start()
            except (StoreSetupError, OSError) as error:
                if last_failure is None:
                    say(f"The private Redis stopped, and cannot be started again yet: {error}")
                last_failure = error
            else:
                last_failure = None
                say("The private Redis stopped, and was started again.")

    async def stop(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        assert child.stdin is not None
        child.terminate()
        try:
            await asyncio.to_thread(child.wait, _STOP_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()  # Safe: every commit is on disk before it is answered.
            child.wait()
        finally:
            child.stdin.close()
