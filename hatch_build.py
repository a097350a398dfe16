"""Build hook: puts the web client into wheels, source archives and editable installs."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

STATIC = Path("server/dropleaf/static")


class ClientBuildHook(BuildHookInterface):
    _scratch: tempfile.TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        editable = version == "editable"
        # ./run and ./check build the client themselves, and only when it has changed.
        if editable and os.environ.get("DROPLEAF_SKIP_CLIENT_BUILD"):
            return
        # A source archive carries the client ready built, so installing one needs no Node.
        if (root / "PKG-INFO").is_file() and (root / STATIC / "index.html").is_file():
            client = root / STATIC
        else:
            self._scratch = tempfile.TemporaryDirectory(prefix="dropleaf-client-")
            client = build_client(root, Path(self._scratch.name))
        if not editable:
            destination = "dropleaf/static" if self.target_name == "wheel" else STATIC.as_posix()
            build_data["force_include"][str(client)] = destination
        elif client != root / STATIC:
            shutil.rmtree(root / STATIC, ignore_errors=True)
            shutil.copytree(client, root / STATIC)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()


def build_client(root: Path, scratch: Path) -> Path:
    """Builds in a copy, so that a server running from the checkout keeps its files."""
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        raise RuntimeError(
            "Building Dropleaf's web client needs Node.js 18 or newer, with npm. "
            "Install them (https://nodejs.org), then try again."
        )
    sources = scratch / "web_client"
    shutil.copytree(root / "web_client", sources, ignore=shutil.ignore_patterns("node_modules"))
    for step in (["ci", "--include=dev", "--prefer-offline", "--no-audit", "--no-fund"], ["run", "build"]):
        if subprocess.run([npm, *step], cwd=sources, check=False).returncode:
            raise RuntimeError(f"The web client was not built: `npm {' '.join(step)}` failed, as shown above.")
    return scratch / STATIC
