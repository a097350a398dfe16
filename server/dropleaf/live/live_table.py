"""The life of a command on a loaded table: wait your turn, run, commit, and only then tell anyone."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Generator
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import orjson

from dropleaf.engine.archive import Archive, NotLoaded
from dropleaf.engine.context import Context
from dropleaf.engine.entity import linked_ids
from dropleaf.engine.errors import PluginFault, Refusal
from dropleaf.engine.model import Json
from dropleaf.engine.outcome import Outcome
from dropleaf.engine.registry import RULES
from dropleaf.engine.secrecy import Viewer
from dropleaf.engine.table import Request, Setup, Table
from dropleaf.engine.watchdog import CORE
from dropleaf.live import passing
from dropleaf.live.credentials import new_secret
from dropleaf.live.gathering import Connection, Gathering
from dropleaf.live.loading import load_sight_if_wanted
from dropleaf.live.records import Records
from dropleaf.live.slicing import apply_in_slices
from dropleaf.store import Committed, Repeated, StoreUnavailableError
from dropleaf.tabletop.faults import FaultReport

log = logging.getLogger(__name__)

T = TypeVar("T")

_LONGEST_QUEUE = 5000
_TRIES_AGAINST_OTHER_WRITERS = 20
_OVERRUNS_BEFORE_SWITCH_OFF = 3
_OVERRUN_MEMORY_SECONDS = 600


class LiveTable:
    def __init__(self, table_id: str, setup: Setup, records: Records, table: Table) -> None:
        self.id = table_id
        self.table = table
        self.records = records
        self.gathering = Gathering()
        self.last_used = time.monotonic()
        self._setup = setup
        self._lock = asyncio.Lock()  # Fair: commands run in the order they arrived.
        self._queued = 0
        self._in_doubt = False  # A commit may have been stored without our hearing of it.
        self._overruns: dict[str, list[float]] = {}
        self._reported: set[tuple[str, str]] = set()

    @property
    def idle(self) -> bool:
        return not self._queued and not self.gathering.viewers

    async def holder_of(self, kind: str, key: str) -> str | None:
        """The seat or invite with this hash. One not known here may have been made by another process."""
        if self._holder(kind, key) is None and await self.records.has_entry_after(self.table.state.seq):
            async with self._turn():
                await self._reload()
        return self._holder(kind, key)

    async def submit(self, request: Request) -> Json:
        """The answer to a command that went through, now or before; otherwise this raises."""
        key = f"{request.seat}:{request.id or new_secret()}"
        async with self._turn():
            try:
                return await self._commit(request, key)
            except (Refusal, PluginFault) as error:
                # Run a second time, a committed command is often refused: its prompt is gone, say.
                if request.id and (first_answer := await self.records.receipt(key)):
                    return await self._caught_up_with(first_answer)
                if isinstance(error, PluginFault):
                    raise await self._blame(error, request) from None
                raise

    async def preview(self, request: Request) -> Json:
        async with self._turn():
            try:
                return await self._with_archive(lambda archive: self.table.preview(request, archive))
            except PluginFault as fault:
                self.table.views.faults.append(fault)
                raise _refusal_for(fault) from None

    async def join(self, connection: Connection) -> None:
        """Joining and reconnecting are the same: a snapshot of the present, taken between two commands."""
        async with self._turn():
            await load_sight_if_wanted(self.table.state)
            await self._send_snapshot(connection)

    async def reinstall(self, setup: Setup) -> None:
        async with self._lock:
            self._setup = setup
            self._reported.clear()
            self.table = Table(setup, self.table.state.seq, self.table.state.entities)
            await self._start_afresh(list(self.gathering.viewers))

    def leave(self, connection: Connection) -> None:
        self.gathering.remove(connection)
        self.last_used = time.monotonic()

    def pass_on(self, connection: Connection, name: str, payload: Json) -> None:
        if sender := self.gathering.viewers.get(connection):
            event, admits = passing.EVENTS[name](self.table, sender, payload)
            self.gathering.relay(name, event, connection, admits)

    def look(self) -> Context:
        """The true state, to read."""
        return self.table.as_seat(Viewer(seat=None, gm=True))

    def shows_link_to(self, target: str, viewer: Viewer) -> bool:
        """Whether a seat is now sent an entity with a field that links to this one."""
        state = self.table.state
        for name, kind in state.kinds.items():
            for key in state.index.get(("link", name, target), ()):
                if target in linked_ids(kind, self.table.views.view(key, viewer) or {}):
                    return True
        return False

    async def drain(self) -> None:
        async with self._lock:
            pass

    def _holder(self, kind: str, key: str) -> str | None:
        state = self.table.state
        return next((held for held in state.index.get(("kind", kind), ()) if key in state.entities[held]["keys"]), None)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        if self._queued >= _LONGEST_QUEUE:
            raise Refusal("The table is too busy. Try again in a moment.", code="busy")
        self._queued += 1
        try:
            async with self._lock:
                if self._in_doubt:
                    await self._reload()
                try:
                    yield
                finally:
                    await self._report_view_faults()
        finally:
            self._queued -= 1
            self.last_used = time.monotonic()

    async def _commit(self, request: Request, key: str) -> Json:
        for _ in range(_TRIES_AGAINST_OTHER_WRITERS):
            outcome = await self._run(request)
            if outcome.only_answers:
                if first_answer := await self.records.receipt(key):
                    return await self._caught_up_with(first_answer)
                return {"ok": True, "seq": self.table.state.seq, "result": outcome.result}
            answer = {"ok": True, "seq": outcome.seq, "result": outcome.result}
            self._in_doubt = True
            result = await self.records.commit(outcome, key, answer)
            if isinstance(result, Committed):
                try:
                    await self._publish(outcome)
                except Exception:  # It is stored, so it is answered as done, and everyone starts afresh.
                    log.exception("Table %s: an update could not be sent", self.id)
                    await self._reload(always=True)
                self._in_doubt = False
                return answer
            if isinstance(result, Repeated):
                self._in_doubt = False
                return await self._caught_up_with(orjson.loads(result.receipt))
            await self._reload()
        raise Refusal("The table is too busy. Try again in a moment.", code="busy")

    async def _caught_up_with(self, first_answer: Json) -> Json:
        """A commit that timed out may have landed later. Its update must still go ahead of its answer."""
        if first_answer["seq"] > self.table.state.seq:
            await self._reload()
        return first_answer

    async def _run(self, request: Request) -> Outcome:
        await load_sight_if_wanted(self.table.state, request)
        return await self._with_archive(lambda archive: self.table.run(request, archive, time.time_ns() // 1_000_000))

    async def _with_archive(self, start: Callable[[Archive], Generator[None, None, T]]) -> T:
        archive = Archive()
        while True:
            try:
                return await self._work_through(start(archive))
            except NotLoaded as wanted:
                await self.records.fetch(wanted, archive)

    async def _work_through(self, slices: Generator[None, None, T]) -> T:
        """Other tables play between the slices."""
        deadline = time.monotonic() + (most := self._setup.limits.jump_seconds)
        while time.monotonic() < deadline:
            try:
                next(slices)
            except StopIteration as finished:
                result: T = finished.value
                return result
            await asyncio.sleep(0)
        raise Refusal(f"That takes over {most} seconds to work out. Try a shorter span.", code="limit")

    async def _publish(self, outcome: Outcome) -> None:
        # A seat that was revoked, or changed role, gets nothing more in its old role.
        unseated = [
            connection
            for connection, viewer in self.gathering.viewers.items()
            if (change := outcome.changes.get(connection.seat)) and (change.after or {}).get("gm") != viewer.gm
        ]
        for connection in unseated:
            self.gathering.remove(connection)
        self.gathering.send_updates(await apply_in_slices(self.table, outcome, set(self.gathering.viewers.values())))
        if RULES in outcome.changes:
            self._reported.clear()
        await self._start_afresh(unseated)

    async def _reload(self, *, always: bool = False) -> None:
        loaded = await self.records.load()
        if loaded is None and self.table.state.seq:
            raise StoreUnavailableError("the store no longer has this table")
        if loaded and (always or loaded[0] != self.table.state.seq):
            self.table = Table(self._setup, *loaded)
            await self._start_afresh(list(self.gathering.viewers))
        self._in_doubt = False

    async def _start_afresh(self, connections: list[Connection]) -> None:
        for connection in connections:
            try:
                await self._send_snapshot(connection)
            except StoreUnavailableError:
                self.gathering.remove(connection)
                connection.drop()

    async def _send_snapshot(self, connection: Connection) -> None:
        if (viewer := self.table.viewer(connection.seat)) is None:
            self.gathering.remove(connection)
            connection.dismiss()
            return
        messages = await self.records.page(viewer)
        snapshot = {"seq": self.table.state.seq, "seat": viewer.seat, "entities": self.table.entities_for(viewer)}
        if connection.is_open:
            self.gathering.add(connection, viewer, {**snapshot, "messages": messages})

    async def _blame(self, fault: PluginFault, request: Request | None) -> Refusal:
        log.error("Table %s: %s", self.id, fault, exc_info=fault.__cause__)
        switch_off = fault.overran and self._keeps_overrunning(fault.plugin)
        report = FaultReport(plugin=fault.plugin, where=fault.where, problem=fault.problem, switch_off=switch_off)
        if request:
            report.command, report.seat = request.type, request.seat
        if self.table.state.seq:
            with suppress(Refusal, PluginFault, StoreUnavailableError):
                await self._commit(Request(None, "plugin.report_fault", report.to_json()), new_secret())
        return _refusal_for(fault)

    def _keeps_overrunning(self, plugin: str) -> bool:
        """A few stalls of the machine, spread over an evening, do not count."""
        now = time.monotonic()
        recent = [then for then in self._overruns.pop(plugin, ()) if now - then < _OVERRUN_MEMORY_SECONDS]
        if len(recent) + 1 >= _OVERRUNS_BEFORE_SWITCH_OFF:
            return True
        self._overruns[plugin] = [*recent, now]
        return False

    async def _report_view_faults(self) -> None:
        while self.table.views.faults:
            fault = self.table.views.faults.pop()
            if (fault.plugin, fault.where) not in self._reported:
                self._reported.add((fault.plugin, fault.where))
                await self._blame(fault, None)


def _refusal_for(fault: PluginFault) -> Refusal:
    if fault.plugin == CORE:
        return Refusal("Something went wrong in the server, so nothing was changed.", code="internal")
    return Refusal("A rule failed, so nothing was changed. The GM has been told which.", code="plugin_failed")
