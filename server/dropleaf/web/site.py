"""What the parts of the application share."""

from dataclasses import dataclass
from pathlib import Path

from dropleaf.live.lobby import Lobby


@dataclass(frozen=True, slots=True)
class Hosting:
    """How the host has set the server up."""

    base_path: str = ""
    plugin_dir: Path | None = None
    reload: bool = False


@dataclass(frozen=True, slots=True)
class Site:
    lobby: Lobby
    host_key: str
    data_dir: Path
    hosting: Hosting
