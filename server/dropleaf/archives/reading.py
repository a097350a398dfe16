"""Opens an archive and checks it. Nothing in it is trusted: not its names, its sizes or its JSON."""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Self
from zipfile import BadZipFile, ZipFile, ZipInfo

import orjson
from pydantic import TypeAdapter, ValidationError

from dropleaf.archives.layout import ENTITIES, FORMAT, LOG, MANIFEST, MEDIA, MEDIA_NAME, MESSAGES, ArchiveManifest
from dropleaf.engine.errors import Refusal
from dropleaf.engine.history import Entry
from dropleaf.engine.limits import Limits
from dropleaf.engine.messages import MESSAGES_PER_COMMIT, Message
from dropleaf.engine.model import Json, explain

_MOST_FILES = 50_000
_LONGEST_LINE = 32 * 2**20
_ENTITY_BYTES = 256 * 2**20  # They are all held in memory.
_PARTS = (MANIFEST, ENTITIES, LOG, MESSAGES)
_LITTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini")


def bad_archive(problem: str) -> Refusal:
    return Refusal(f"That is not a sound Dropleaf archive: {problem}. Nothing was imported.", code="bad_file")


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise bad_archive(f"in {what}, {explain(error)}") from None
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, RuntimeError, OSError) as error:
        raise bad_archive(f"{what} cannot be read ({str(error)[:100].rstrip('.')})") from None


class ArchiveReader:
    """It waits on the disk, so use it off the event loop."""

    def __init__(self, path: Path, limits: Limits) -> None:
        self._limits = limits
        with _reading("the file"):
            self._zip = ZipFile(path)
        try:
            self._files = self._list()
            self.manifest = self._read_manifest()
        except BaseException:
            self._zip.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def _list(self) -> dict[str, ZipInfo]:
        """One that was unpacked and zipped again has a folder around it, and the system's litter."""
        listed, most = self._zip.infolist(), self._limits.archive_bytes
        # zipfile reads no further than the size that a file claims, and then checks its sum.
        if len(listed) > _MOST_FILES or sum(info.file_size for info in listed) > most:
            raise Refusal(
                f"An archive may unpack to {most / 2**20:,.0f} MB, in {_MOST_FILES:,} files.", code="too_large"
            )
        named = [(PurePosixPath(info.orig_filename.replace("\\", "/")), info) for info in listed]
        for path, info in named:
            if path.is_absolute() or ".." in path.parts or info.compress_type not in (0, 8):
                raise bad_archive(f"it holds {str(path)[:80]!r}, by a path or in a packing that is not allowed")
        named = [(path, info) for path, info in named if not info.is_dir() and not {*path.parts} & {*_LITTER}]
        root = next((path.parent for path, _ in named if path.name == MANIFEST), None)
        if root is None:
            raise bad_archive(f"it has no {MANIFEST}")
        files: dict[str, ZipInfo] = {}
        for path, info in named:
            name = str(path.relative_to(root)) if path.is_relative_to(root) else ""
            is_known = name in _PARTS or (name.startswith(MEDIA) and MEDIA_NAME.fullmatch(name.removeprefix(MEDIA)))
            if not is_known or files.setdefault(name, info) is not info:
                raise bad_archive(f"{str(path)[:80]!r} does not belong in it, or is there twice")
        for name in _PARTS:
            if name not in files:
                raise bad_archive(f"it has no {name}")
        return files

    def _read_manifest(self) -> ArchiveManifest:
        with _reading(MANIFEST), self._zip.open(self._files[MANIFEST]) as file:
            fields = orjson.loads(file.read(_LONGEST_LINE).removeprefix(b"\xef\xbb\xbf"))
            if isinstance(fields, dict) and isinstance(found := fields.get("format"), int) and found > FORMAT:
                raise Refusal(f"That archive is from a newer Dropleaf (format {found}). Upgrade this one to open it.")
            return ArchiveManifest.model_validate(fields)

    def _lines(self, name: str) -> Iterator[tuple[str, bytes]]:
        with _reading(name), self._zip.open(self._files[name]) as file:
            for number, line in enumerate(iter(partial(file.readline, _LONGEST_LINE), b""), 1):
                if body := line.removeprefix(b"\xef\xbb\xbf").strip():
                    yield f"line {number} of {name}", body

    def entities(self) -> dict[str, Json]:
        if self._files[ENTITIES].file_size > _ENTITY_BYTES:
            raise Refusal(f"A table's entities may take {_ENTITY_BYTES // 2**20} MB at most.", code="too_large")
        found: dict[str, Json] = {}
        for where, body in self._lines(ENTITIES):
            with _reading(where):
                entity = orjson.loads(body)
            if not (isinstance(entity, dict) and all(isinstance(entity.get(key), str) for key in ("id", "kind"))):
                raise bad_archive(f"{where} has no id and kind")
            if "" in entity or found.setdefault(entity["id"], entity) is not entity:
                raise bad_archive(f"{where} repeats an id, or has a blank key")
            if len(found) > self._limits.entities:
                raise Refusal(f"A table can hold {self._limits.entities:,} entities at most.", code="limit")
        return found

    def entries(self) -> Iterator[tuple[int, bytes]]:
        last, shape = 0, TypeAdapter(Entry)
        for where, body in self._lines(LOG):
            with _reading(where):
                seq = shape.validate_json(body, strict=True, extra="forbid").seq
            if not last < seq <= self.manifest.seq:
                raise bad_archive(f"{where} is out of order")
            yield (last := seq), body

    def messages(self) -> Iterator[tuple[int, bytes]]:
        """Each with its commit, and with every field filled in."""
        last_position, last_id = -1, ""
        for where, body in self._lines(MESSAGES):
            with _reading(where):
                message = Message.model_validate_json(body)
            is_next = last_position < message.position < (self.manifest.seq + 1) * MESSAGES_PER_COMMIT
            if not is_next or message.id <= last_id:
                raise bad_archive(f"{where} is out of order")
            last_position, last_id = message.position, message.id
            yield message.seq, message.model_dump_json(exclude_none=True).encode()

    def media(self) -> list[str]:
        return [name.removeprefix(MEDIA) for name in self._files if name.startswith(MEDIA)]

    def copy_media(self, name: str, target: IO[bytes]) -> None:
        digest = hashlib.sha256()
        for part in self._parts(MEDIA + name):
            digest.update(part)
            target.write(part)
        if digest.hexdigest() != name.partition(".")[0]:
            raise bad_archive(f"the content of {name} is not what its name says")

    def _parts(self, name: str) -> Iterator[bytes]:
        with _reading(name), self._zip.open(self._files[name]) as file:
            yield from iter(partial(file.read, 2**20), b"")
