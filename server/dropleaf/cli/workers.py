"""`--workers`: more processes on the first one's socket and store. Each stops when the first does, however it ends."""

import asyncio
import logging
import pickle
import socket
import sys
from asyncio.subprocess import PIPE
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

log = logging.getLogger(__name__)

_START = "from dropleaf.cli.server import run_worker; run_worker()"


@asynccontextmanager
async def workers(count: int, options: object, listener: socket.socket) -> AsyncIterator[None]:
    keepers = [asyncio.create_task(_keep_running(options, listener)) for _ in range(count)]
    try:
        yield
    finally:
        for keeper in keepers:
            keeper.cancel()
        await asyncio.gather(*keepers, return_exceptions=True)


async def _keep_running(options: object, listener: socket.socket) -> None:
    while True:
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-c", _START, stdin=PIPE, pass_fds=[listener.fileno()], start_new_session=True
        )
        assert process.stdin
        try:
            process.stdin.write(pickle.dumps((options, listener.fileno())))
            await process.wait()
        finally:
            process.stdin.close()
            await process.wait()
        log.error("A worker ended with status %s, and is started again", process.returncode)
        await asyncio.sleep(1)


def orders() -> tuple[object, socket.socket]:
    """In a worker: what the first process sent it."""
    options, descriptor = pickle.load(sys.stdin.buffer)
    return options, socket.socket(fileno=descriptor)


def stop_with_parent(stop: asyncio.Event) -> None:
    def closed() -> None:
        asyncio.get_running_loop().remove_reader(sys.stdin.fileno())
        stop.set()

    asyncio.get_running_loop().add_reader(sys.stdin.fileno(), closed)
