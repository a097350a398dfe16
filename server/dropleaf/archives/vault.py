"""Where campaigns are: the store, and the data folder beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dropleaf.engine.table import Setup
from dropleaf.media.folder import MediaFolder
from dropleaf.store import Store

# Told what is being done, and how far it has got, from 0 to 1.
Progress = Callable[[str, float], None]


def silently(_doing: str, _share: float) -> None:
    pass


@dataclass(frozen=True, slots=True)
class Vault:
    store: Store
    setup: Setup
    data_dir: Path

    @property
    def media(self) -> MediaFolder:
        return MediaFolder(self.data_dir)
