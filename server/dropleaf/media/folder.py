"""Where uploads are kept: `media/v1/TABLE/HASH.SUFFIX`. A file there is whole, and never changes."""

import hashlib
import shutil
import tempfile
import time
from pathlib import Path

from dropleaf.disk import put_in_place

FORMAT = 1
_ABANDONED_SECONDS = 6 * 3600  # Another server may share the folder, with an upload under way.


class MediaFolder:
    """Every method but `path` waits on the disk, so call them off the event loop."""

    def __init__(self, data_dir: Path) -> None:
        self._kept = data_dir.absolute() / "media" / f"v{FORMAT}"
        self._incoming = data_dir.absolute() / "media" / "incoming"

    def path(self, table: str, name: str) -> Path:
        return self._kept / table / Path(name).name

    def new_scratch(self) -> Path:
        """A folder on the same disk, so that keeping a file from it is one step."""
        self._incoming.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(dir=self._incoming))

    def keep(self, table: str, source: Path, name: str) -> bool:
        """Whether it is new to this table."""
        if (target := self.path(table, name)).exists():
            return False
        put_in_place(source, target)
        return True

    def is_sound(self, table: str, name: str) -> bool:
        try:
            return content_name(self.path(table, name), name.partition(".")[2]) == name
        except OSError:
            return False

    def files(self, table: str) -> list[Path]:
        return list((self._kept / table).glob("*"))

    def erase(self, table: str) -> None:
        shutil.rmtree(self._kept / table, ignore_errors=True)

    def sweep(self) -> None:
        """Clears away what a server that was killed left behind."""
        for scratch in self._incoming.glob("*"):
            if scratch.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                shutil.rmtree(scratch, ignore_errors=True)


def content_name(path: Path, suffix: str) -> str:
    with path.open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()}.{suffix}"
