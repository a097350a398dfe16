"""What the rest of the server may ask of a store. Stores treat every body as opaque bytes."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

RECEIPT_SECONDS = 2 * 24 * 60 * 60
LONGEST_TAIL = 500


class StoreUnavailableError(Exception):
    """The store did not answer, or cannot write. A commit that raises this may or may not have been applied."""


class StoreSetupError(Exception):
    """The store cannot be opened. The message names the cause and the remedy, for the host to read."""


class StoredMessage(NamedTuple):
    id: str
    position: int  # Unique in its table and below 2**53. A message stored again keeps its position.
    body: bytes


@dataclass(frozen=True, slots=True)
class StoredTable:
    seq: int
    entities: dict[str, bytes]


class Receipt(NamedTuple):
    """The answer to a committed command, kept so that the same command sent again is not run again."""

    key: str
    body: bytes


class Commit(NamedTuple):
    """Applied whole, and only if the table stands at `seq - 1`. Sequence number 1 creates the table."""

    table: str
    seq: int
    entities: Mapping[str, bytes | None]  # None deletes.
    messages: Sequence[StoredMessage]
    entry: bytes
    receipt: Receipt | None = None
    news: bytes = b""  # What another process needs, beside the entry, to replay it.


@dataclass(frozen=True, slots=True)
class Step:
    """A commit, as another process follows it."""

    seq: int
    entry: bytes
    news: bytes | None  # None: not kept, so the table must be loaded afresh.


@dataclass(frozen=True, slots=True)
class Committed:
    pass


@dataclass(frozen=True, slots=True)
class Conflict:
    """The table does not stand at the expected sequence number, or another process holds it. Nothing was written."""


@dataclass(frozen=True, slots=True)
class Repeated:
    """The receipt's key was committed before; this is checked ahead of the sequence number. Nothing was written."""

    receipt: bytes


CommitResult = Committed | Conflict | Repeated


class Store(Protocol):
    """Every method but `close` may raise `StoreUnavailableError`, and works again once the store is back."""

    async def commit(self, commit: Commit) -> CommitResult:
        """Returns once the commit is on disk. Commits that wait at the same time share one round trip."""

    async def load(self, table: str) -> StoredTable | None:
        """The sequence number and the entities, as of one instant."""

    async def tables(self) -> list[str]:
        """The id of every table, oldest first."""

    async def seqs(self, tables: Sequence[str]) -> list[int]:
        """Where each table stands; 0 for one that does not exist."""

    async def tail(self, table: str, after: int) -> list[Step]:
        """Some of the commits after this one, oldest first. The oldest may be gone."""

    async def hold(self, table: str, seconds: float) -> bool:
        """Keeps other processes from committing until this one does, or the time is up. False if one holds it."""

    async def announce(self, message: bytes) -> None:
        """To every process on this store. It may be lost."""

    def announcements(self) -> AsyncIterator[bytes]:
        """The first is empty, and says that listening has begun. A store that serves one process has none."""

    async def damage(self, table: str) -> list[str]:
        """The files of its history that are missing or unreadable."""

    async def entity(self, table: str, entity: str) -> bytes | None: ...

    async def receipt(self, table: str, key: str) -> bytes | None: ...

    async def messages(self, table: str, *, before: int | None, limit: int) -> list[StoredMessage]:
        """Messages at positions below `before`, newest first."""

    async def messages_by_id(self, table: str, ids: Sequence[str]) -> list[StoredMessage]:
        """Those of the messages that exist."""

    async def entries(self, table: str, *, before: int | None, limit: int) -> list[bytes]:
        """Log entries with sequence numbers below `before`, newest first."""

    async def stage(self, table: str, entries: Mapping[int, bytes], messages: Sequence[StoredMessage]) -> None:
        """Adds history to a table that does not exist yet: entries by sequence number, and messages, oldest first."""

    async def establish(self, table: str, stored: StoredTable) -> None:
        """Makes a new table exist in one step, with what was staged. No staged entry may be later than its `seq`."""

    async def erase(self, table: str) -> None:
        """Removes all that is kept or staged of a table, for good."""

    async def ping(self) -> None: ...

    async def close(self) -> None: ...
