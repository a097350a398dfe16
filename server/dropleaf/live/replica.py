"""This process's copy of a table, kept in step with the store and with the connections that watch it."""

import logging

from dropleaf.engine.outcome import Outcome
from dropleaf.engine.registry import DELETION
from dropleaf.engine.table import Setup, Table
from dropleaf.live.gathering import Connection, Gathering
from dropleaf.live.records import Records
from dropleaf.live.replaying import replayed
from dropleaf.live.slicing import apply_in_slices, entities_in_slices
from dropleaf.store import LONGEST_TAIL, StoreUnavailableError

log = logging.getLogger(__name__)


class Replica:
    """Only one of its methods may run at a time. The table's queue sees to that."""

    def __init__(self, table: Table, records: Records, gathering: Gathering) -> None:
        self.table = table
        self._records = records
        self._gathering = gathering

    async def take_in(self, outcome: Outcome) -> None:
        """A commit that is in the store, whichever process made it."""
        viewers, changes = self._gathering.viewers, outcome.changes
        # A seat that was revoked, or changed role, gets nothing more in its old role.
        unseated = [
            connection
            for connection, viewer in viewers.items()
            if DELETION in changes
            or (connection.seat in changes and (changes[connection.seat].after or {}).get("gm") != viewer.gm)
        ]
        for connection in unseated:
            self._gathering.remove(connection)
        try:
            self._gathering.send_updates(await apply_in_slices(self.table, outcome, set(viewers.values())))
        except Exception:
            log.exception("An update could not be sent, so everyone starts afresh")
            await self._reload()
        if unseated:
            await self._start_afresh(unseated)

    async def catch_up(self) -> bool:
        """Whether there was anything that this copy had missed."""
        before = self.table.state.seq
        while steps := await self._records.tail(self.table.state.seq):
            for step in steps:
                if (outcome := replayed(self.table.state, step)) is None:
                    await self._reload()
                    return True
                await self.take_in(outcome)
            if len(steps) < LONGEST_TAIL:
                break
        return self.table.state.seq != before

    async def check_against_store(self) -> None:
        """After a conflict that the log does not explain: the store may have been put back from a backup."""
        if await self._records.seq() < self.table.state.seq:
            await self._reload()

    async def reinstall(self, setup: Setup) -> None:
        self.table = Table(setup, self.table.state.seq, self.table.state.entities)
        await self._start_afresh(list(self._gathering.viewers))

    async def send_snapshot(self, connection: Connection) -> None:
        if (viewer := self.table.viewer(connection.seat)) is None:
            self._gathering.remove(connection)
            connection.dismiss()
            return
        messages = await self._records.page(viewer)
        entities = await entities_in_slices(self.table, viewer)
        snapshot = {"seq": self.table.state.seq, "seat": viewer.seat, "entities": entities, "messages": messages}
        if connection.is_open:
            self._gathering.add(connection, viewer, snapshot)

    async def _reload(self) -> None:
        if (loaded := await self._records.load()) is None:
            raise StoreUnavailableError("the store no longer has this table")
        self.table = Table(self.table.setup, *loaded)
        await self._start_afresh(list(self._gathering.viewers))

    async def _start_afresh(self, connections: list[Connection]) -> None:
        for connection in connections:
            try:
                await self.send_snapshot(connection)
            except StoreUnavailableError:
                self._gathering.remove(connection)
                connection.drop()
