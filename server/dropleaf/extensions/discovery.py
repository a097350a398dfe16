"""Finds plugins, one source at a time, so that a broken one is named and the others still load."""

import importlib.util
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path

from dropleaf.extensions.plugin import Plugin

ENTRY_POINT_GROUP = "dropleaf"


@dataclass(frozen=True, slots=True)
class LoadFailure:
    source: str
    reason: str


def discover(plugin_dir: Path | None = None) -> Iterator[Plugin | LoadFailure]:
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name):
        yield from _load(point.name, point.load)
    for path in sorted(plugin_dir.iterdir()) if plugin_dir else ():
        source = path / "__init__.py" if path.is_dir() else path
        if source.suffix == ".py" and source.is_file() and not path.name.startswith(("_", ".", "test_", "conftest")):
            yield from _load(path.name, partial(_import_file, f"dropleaf_house_rules_{path.stem}", source))


def _load(source: str, load: Callable[[], object]) -> list[Plugin] | list[LoadFailure]:
    try:
        module = load()
    except (Exception, SystemExit) as error:
        return [LoadFailure(source, f"it could not be imported: {type(error).__name__}: {error}")]
    found = getattr(module, "plugins", None) or [getattr(module, "plugin", module)]
    if not isinstance(found, list | tuple) or not all(isinstance(plugin, Plugin) for plugin in found):
        return [LoadFailure(source, "it needs a Plugin named `plugin`, or a list of them named `plugins`")]
    return list(found)


def _import_file(name: str, path: Path) -> object:
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError("not a Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
