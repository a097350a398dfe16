"""Commits that wait at the same time share one write, and so one flush to disk."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from .protocol import Commit, CommitResult, StoreUnavailableError

Outcome = CommitResult | Exception

_GATHER_SECONDS = 0.01
_TURNS_FROM_SOCKET_TO_COMMIT = 3  # Of the event loop.


class GroupCommit:
    """Hands batches to `write` one at a time, in arrival order. `write` returns one outcome for each commit."""

    def __init__(self, write: Callable[[list[Commit]], Awaitable[Sequence[Outcome]]]) -> None:
        self._write = write
        self._waiting: list[tuple[Commit, asyncio.Future[CommitResult]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._closed = False

    def submit(self, commit: Commit) -> asyncio.Future[CommitResult]:
        if self._closed:
            raise StoreUnavailableError("The store is closed.")
        answer: asyncio.Future[CommitResult] = asyncio.get_running_loop().create_future()
        self._waiting.append((commit, answer))
        if self._writer is None:
            self._writer = asyncio.create_task(self._drain())
        return answer

    async def close(self) -> None:
        """Finishes what is waiting, and refuses anything later."""
        self._closed = True
        if self._writer is not None:
            await asyncio.shield(self._writer)

    async def _gather(self) -> None:
        """Lets commands that have already arrived join the batch. It never sleeps, so a quiet server loses no time."""
        count, latest = 0, time.monotonic() + _GATHER_SECONDS
        while count < len(self._waiting) and time.monotonic() < latest:
            count = len(self._waiting)
            for _ in range(_TURNS_FROM_SOCKET_TO_COMMIT):
                await asyncio.sleep(0)

    async def _drain(self) -> None:
        try:
            while self._waiting:
                await self._gather()
                batch, self._waiting = self._waiting, []
                try:
                    outcomes = await self._write([commit for commit, _ in batch])
                except Exception as error:
                    outcomes = [error] * len(batch)
                for (_, answer), outcome in zip(batch, outcomes, strict=True):
                    if answer.cancelled():
                        continue
                    if isinstance(outcome, Exception):
                        answer.set_exception(outcome)
                    else:
                        answer.set_result(outcome)
        finally:
            self._writer = None
