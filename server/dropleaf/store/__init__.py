"""Where tables are kept: one protocol, with Redis and SQLite behind it."""

from .opening import open_store
from .protocol import (
    RECEIPT_SECONDS,
    Commit,
    CommitResult,
    Committed,
    Conflict,
    Receipt,
    Repeated,
    Store,
    StoredMessage,
    StoredTable,
    StoreSetupError,
    StoreUnavailableError,
)

__all__ = [
    "RECEIPT_SECONDS",
    "Commit",
    "CommitResult",
    "Committed",
    "Conflict",
    "Receipt",
    "Repeated",
    "Store",
    "StoreSetupError",
    "StoreUnavailableError",
    "StoredMessage",
    "StoredTable",
    "open_store",
]
