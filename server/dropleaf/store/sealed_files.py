"""One sealed part of a table's log or chat: a gzip file that never changes."""

import gzip
import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from dropleaf.disk import write_whole

from .protocol import StoredMessage
from .text import decode, encode


@dataclass(frozen=True, slots=True)
class SealedFile:
    name: str
    first: int
    last: int
    least_id: str  # In hexadecimal, as is the greatest.
    greatest_id: str

    def may_hold(self, message_id: str) -> bool:
        return self.least_id <= encode(message_id).hex() <= self.greatest_id


def write(folder: Path, part: str, records: Sequence[StoredMessage]) -> SealedFile:
    """Each record is a line with its position and two lengths, then its id and body."""
    ids = [encode(record.id) for record in records]
    content = b"".join(
        b"%d %d %d\n%b%b\n" % (record.position, len(key), len(record.body), key, record.body)
        for key, record in zip(ids, records, strict=True)
    )
    first, last = records[0].position, records[-1].position
    name = f"{part}-{first}-{hashlib.sha256(content).hexdigest()[:16]}.gz"
    write_whole(folder / name, gzip.compress(content, 3))
    return SealedFile(name, first, last, min(ids).hex(), max(ids).hex())


def read(path: Path) -> list[StoredMessage]:
    """Oldest first. It raises `OSError` for one that is missing or damaged."""
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _read(path: Path, _modified: int) -> list[StoredMessage]:
    records = []
    try:
        with gzip.open(path) as file:
            while header := file.readline():
                position, id_length, body_length = map(int, header.split())
                records.append(StoredMessage(decode(file.read(id_length)), position, file.read(body_length + 1)[:-1]))
    except (EOFError, ValueError, zlib.error) as error:
        raise OSError(f"{path.name} is damaged") from error
    return records
