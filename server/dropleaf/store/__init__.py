"""Where tables are kept: one protocol, with Redis and SQLite behind it."""

from .opening import open_store, serves_one_process
from .protocol import (
    LONGEST_TAIL,
    RECEIPT_SECONDS,
    Commit,
    CommitResult,
    Committed,
    Conflict,
    Receipt,
    Repeated,
    Step,
    Store,
    StoredMessage,
    StoredTable,
    StoreSetupError,
    StoreUnavailableError,
)

__all__ = [
    "LONGEST_TAIL",
    "RECEIPT_SECONDS",
    "Commit",
    "CommitResult",
    "Committed",
    "Conflict",
    "Receipt",
    "Repeated",
    "Step",
    "Store",
    "StoreSetupError",
    "StoreUnavailableError",
    "StoredMessage",
    "StoredTable",
    "open_store",
    "serves_one_process",
]
