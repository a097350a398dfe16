"""What the parts of the application share."""

from dataclasses import dataclass
from pathlib import Path

from dropleaf.archives.vault import Vault
from dropleaf.live.lobby import Lobby
from dropleaf.web.access import Gate


@dataclass(frozen=True, slots=True)
class Hosting:
    """How the host has set the server up."""

    base_path: str = ""
    plugin_dir: Path | None = None
    reload: bool = False
    proxies: int = 0


@dataclass(frozen=True, slots=True)
class Site:
    lobby: Lobby
    gate: Gate
    data_dir: Path
    hosting: Hosting

    @property
    def vault(self) -> Vault:
        return Vault(self.lobby.store, self.lobby.setup, self.data_dir)
