"""The life of a command on a loaded table: wait your turn, run, commit, and only then tell anyone."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Generator
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import orjson

from dropleaf.engine.archive import Archive, NotLoaded
from dropleaf.engine.context import Context
from dropleaf.engine.errors import PluginFault, Refusal
from dropleaf.engine.model import Json
from dropleaf.engine.registry import RULES
from dropleaf.engine.secrecy import ANY_GM
from dropleaf.engine.table import Request, Setup, Table
from dropleaf.live import passing
from dropleaf.live.blame import Blame, refusal_for
from dropleaf.live.credentials import new_secret
from dropleaf.live.gathering import Connection, Gathering
from dropleaf.live.loading import load_sight_if_wanted
from dropleaf.live.peers import Peers
from dropleaf.live.records import Records
from dropleaf.live.replica import Replica
from dropleaf.store import Committed, Repeated, StoreUnavailableError

T = TypeVar("T")

_LONGEST_QUEUE = 5000
_PATIENCE_SECONDS = 10  # With other processes that keep winning, or hold the table.
_LEASE_SECONDS = 3
_LONG_WORK_SECONDS = 0.1
_LOSSES_BEFORE_LEASE = 2


def _busy() -> Refusal:
    return Refusal("The table is too busy. Try again in a moment.", code="busy")


class LiveTable:
    def __init__(self, table_id: str, table: Table, records: Records, peers: Peers) -> None:
        self.id = table_id
        self.records = records
        self.gathering = Gathering(table_id, peers)
        self.last_used = time.monotonic()
        self._peers = peers
        self._replica = Replica(table, records, self.gathering)
        self._blame = Blame(table_id)
        self._lock = asyncio.Lock()  # Fair: commands run in the order they arrived.
        self._queued = 0
        self._in_doubt = False  # A commit may have been stored without our hearing of it.
        self._leased_at: float | None = None
        self._stopping = False

    @property
    def table(self) -> Table:
        return self._replica.table

    @property
    def idle(self) -> bool:
        return not self._queued and not self.gathering.viewers

    async def submit(self, request: Request) -> Json:
        """The answer to a command that went through, now or before; otherwise this raises."""
        return await self._in_turn(self._submit, request)

    async def preview(self, request: Request) -> Json:
        return await self._in_turn(self._preview, request)

    async def join(self, connection: Connection) -> None:
        """Joining and reconnecting are the same: a snapshot of the present, taken between two commands."""
        await self._in_turn(self._join, connection)

    async def follow(self, seq: int) -> None:
        """Returns once this copy has reached that commit."""
        if seq > self.table.state.seq:
            await self._in_turn(self._reach, seq)

    async def reinstall(self, setup: Setup) -> None:
        async with self._lock:
            self._blame.start_afresh()
            await self._replica.reinstall(setup)
            await self._report_view_faults()

    async def drain(self) -> None:
        """Finishes what is queued, but for long work, which its sender will try again."""
        self._stopping = True
        async with self._lock:
            pass

    def leave(self, connection: Connection) -> None:
        self.gathering.remove(connection)
        self.last_used = time.monotonic()

    def pass_on(self, seat: str, name: str, payload: Json, connection: Connection | None = None) -> None:
        """Without a connection, it comes from another process. Each judges for itself who may see it."""
        if sender := self.table.viewer(seat):
            event, admits = passing.EVENTS[name](self.table, sender, payload)
            self.gathering.relay(name, event, connection, admits)
            if connection:
                self._peers.tell_passing(self.id, seat, name, event)

    def look(self) -> Context:
        """The true state, to read."""
        return self.table.as_seat(ANY_GM)

    async def _in_turn(self, work: Callable[[Any], Awaitable[T]], argument: object) -> T:
        if self._queued >= _LONGEST_QUEUE:
            raise _busy()
        self._queued += 1
        try:
            async with self._lock:
                if self._in_doubt:
                    await self._replica.catch_up()
                    self._in_doubt = False
                try:
                    return await work(argument)
                finally:
                    if self.table.views.faults:
                        await self._report_view_faults()
        finally:
            self._queued -= 1
            self.last_used = time.monotonic()

    async def _reach(self, seq: int) -> None:
        if seq > self.table.state.seq:
            await self._replica.catch_up()

    async def _join(self, connection: Connection) -> None:
        await load_sight_if_wanted(self.table.state)
        await self._replica.send_snapshot(connection)

    async def _preview(self, request: Request) -> Json:
        try:
            return await self._work_out(partial(self.table.preview, request))
        except PluginFault as fault:
            self.table.views.faults.append(fault)
            raise refusal_for(fault) from None

    async def _submit(self, request: Request) -> Json:
        try:
            return await self._commit(request)
        except PluginFault as fault:
            await self._report(fault, request)
            raise refusal_for(fault) from None
        finally:
            if self._leased_at is not None:
                self._leased_at = None
                with suppress(StoreUnavailableError):
                    await self.records.hold(0)

    async def _commit(self, request: Request) -> Json:
        key, losses, give_up_at = f"{request.seat}:{request.id or new_secret()}", 0, None
        while True:
            await load_sight_if_wanted(self.table.state, request)
            at = time.time_ns() // 1_000_000
            try:
                outcome = await self._work_out(partial(self.table.run, request, at=at), may_lease=True)
            except (Refusal, PluginFault):
                # Run a second time, a committed command is often refused: its prompt is gone, say.
                if first_answer := await self._first_answer(request, key):
                    return first_answer
                if losses or not await self._replica.catch_up():
                    raise
                losses += 1  # It was judged on a table that another process had changed.
                continue
            answer = {"ok": True, "seq": outcome.seq, "result": outcome.result}
            if outcome.only_answers:
                return await self._first_answer(request, key) or answer | {"seq": self.table.state.seq}
            self._in_doubt = True
            result = await self.records.commit(outcome, key, answer)
            if isinstance(result, Committed):
                self._leased_at = None
                self._peers.tell_commit(self.id, outcome.seq)
                await self._replica.take_in(outcome)
                self._in_doubt = False
                if RULES in outcome.changes:
                    self._blame.start_afresh()
                return answer
            self._in_doubt = False
            if isinstance(result, Repeated):
                return await self._caught_up_with(orjson.loads(result.receipt))
            losses, give_up_at = losses + 1, give_up_at or time.monotonic() + _PATIENCE_SECONDS
            await self._make_up_for_loss(losses, give_up_at)

    async def _make_up_for_loss(self, losses: int, give_up_at: float) -> None:
        """A command that keeps losing takes the lease, so that no process can starve another."""
        while losses >= _LOSSES_BEFORE_LEASE and not await self._lease() and time.monotonic() < give_up_at:
            await asyncio.sleep(0.002 * min(losses := losses + 1, 25))
            await self._replica.catch_up()
        if time.monotonic() >= give_up_at:
            raise _busy()
        if not await self._replica.catch_up():
            await self._replica.check_against_store()

    async def _lease(self) -> bool:
        self._leased_at = time.monotonic() if await self.records.hold(_LEASE_SECONDS) else None
        return self._leased_at is not None

    async def _first_answer(self, request: Request, key: str) -> Json | None:
        receipt = await self.records.receipt(key) if request.id else None
        return receipt and await self._caught_up_with(receipt)

    async def _caught_up_with(self, first_answer: Json) -> Json:
        """A commit that timed out may have landed later. Its update must still go ahead of its answer."""
        await self._reach(first_answer["seq"])
        return first_answer

    async def _work_out(self, start: Callable[[Archive], Generator[None, None, T]], *, may_lease: bool = False) -> T:
        """Fetches what the engine asks for, and lets other tables play between its slices."""
        slices, began = start(archive := Archive()), time.monotonic()
        while True:
            try:
                next(slices)
            except StopIteration as finished:
                result: T = finished.value
                return result
            except NotLoaded as wanted:
                await self.records.fetch(wanted, archive)
                slices = start(archive)
                continue
            await asyncio.sleep(0)
            now, most = time.monotonic(), self.table.setup.limits.jump_seconds
            if now - began > most:
                raise Refusal(f"That takes over {most} seconds to work out. Try a shorter span.", code="limit")
            if self._stopping and now - began > 1:
                raise _busy()
            renew_at = began + _LONG_WORK_SECONDS if self._leased_at is None else self._leased_at + _LEASE_SECONDS / 3
            if may_lease and self._peers.known and now > renew_at:
                await self._lease()

    async def _report(self, fault: PluginFault, during: Request | None) -> None:
        report = self._blame.report(fault, during)
        if self.table.state.seq:
            with suppress(Refusal, PluginFault, StoreUnavailableError):
                await self._commit(report)

    async def _report_view_faults(self) -> None:
        while self.table.views.faults:
            if self._blame.is_news(fault := self.table.views.faults.pop()):
                await self._report(fault, None)
