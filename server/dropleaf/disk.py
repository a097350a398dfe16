"""Putting a file in place so that a crash leaves all of it or none."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def put_in_place(source: Path, target: Path) -> None:
    """It is on disk when this returns, and so are any folders that had to be made for it."""
    new_folders = sum(not folder.exists() for folder in target.parents)
    target.parent.mkdir(parents=True, exist_ok=True)
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    source.replace(target)
    for folder in target.absolute().parents[: new_folders + 1] if os.name == "posix" else ():
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty file on the same disk, which is gone afterwards unless it was put in place."""
    nearest = next(folder for folder in target.absolute().parents if folder.exists())
    descriptor, name = tempfile.mkstemp(dir=nearest, prefix=".draft-")
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def write_whole(target: Path, content: bytes) -> None:
    with draft_of(target) as draft:
        draft.write_bytes(content)
        put_in_place(draft, target)
