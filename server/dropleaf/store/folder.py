"""The data folder: which store it belongs to, where that store's files are, and who is using them."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path

from filelock import FileLock, Timeout

from dropleaf.disk import write_whole

from .identity import refuse_newer
from .protocol import StoreSetupError

FORMAT = 1
RECORD_FILE = "store.json"
SQLITE_FILE = "dropleaf.sqlite3"
REDIS_FOLDER = "redis"
HISTORY_FOLDER = "history/v1"


class FolderInUseError(StoreSetupError):
    pass


class Kind(StrEnum):
    SQLITE = "sqlite"
    PRIVATE_REDIS = "private-redis"
    EXTERNAL_REDIS = "external-redis"


@dataclass(frozen=True, slots=True)
class Record:
    kind: Kind
    identity: str | None  # None when the store's files are there but the record of them is not.
    address: str | None = None  # Of an external Redis, for error messages. Never holds a password.


def holds_files(data_dir: Path, kind: Kind) -> bool:
    if kind is Kind.SQLITE:
        return (data_dir / SQLITE_FILE).is_file()
    # Redis 7 keeps a folder of files with a manifest; Redis 6 keeps one file.
    layouts = ("appendonlydir/appendonly.aof.manifest", "appendonly.aof")
    return any((data_dir / REDIS_FOLDER / name).is_file() for name in layouts)


def recall(data_dir: Path) -> Record | None:
    """The store that this folder belongs to, or None for a new folder."""
    path = data_dir / RECORD_FILE
    try:
        fields = json.loads(path.read_bytes())
        refuse_newer(str(path), fields["format"], FORMAT)
        return Record(Kind(fields["kind"]), fields["identity"], fields["address"])
    except FileNotFoundError:
        found = [kind for kind in (Kind.SQLITE, Kind.PRIVATE_REDIS) if holds_files(data_dir, kind)]
    except (ValueError, KeyError, TypeError):
        raise StoreSetupError(
            f"{path} is damaged. Delete it, then start with the same flags as before, and it is written again."
        ) from None
    if len(found) > 1:
        raise StoreSetupError(
            f"{data_dir} holds both {SQLITE_FILE} and {REDIS_FOLDER}/, and no {RECORD_FILE} to say which is in use. "
            "Move the unused one out of the folder."
        )
    return Record(found[0], None) if found else None


def remember(data_dir: Path, record: Record) -> None:
    write_whole(data_dir / RECORD_FILE, json.dumps({"format": FORMAT, **asdict(record)}, indent=2).encode() + b"\n")


def make_writable(data_dir: Path) -> None:
    """Creates the folder if need be, and raises OSError unless files can be made in it."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=data_dir).close()


@contextmanager
def exclusive(data_dir: Path) -> Iterator[None]:
    """Keeps other servers out. The system frees the lock however this process ends."""
    lock = FileLock(data_dir / "store.lock")
    try:
        lock.acquire(timeout=0.5)  # A server that was killed a moment ago may not be gone yet.
    except Timeout:
        raise FolderInUseError(
            f"Another Dropleaf server is using {data_dir}. Stop it, or give this one its own --data-dir."
        ) from None
    try:
        yield
    finally:
        lock.release()
