"""Finds plugins, one source at a time, so that a broken one is named and the others still load."""

import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from pydantic import ValidationError

from dropleaf.engine.errors import PluginFault
from dropleaf.engine.model import explain
from dropleaf.engine.watchdog import Watchdog
from dropleaf.extensions.plugin import Plugin

ENTRY_POINT_GROUP = "dropleaf"
IMPORT_SECONDS = 10.0
_DROPPED_IN = "dropleaf_house_rules_"


@dataclass(frozen=True, slots=True)
class LoadFailure:
    source: str
    reason: str

    def __str__(self) -> str:
        return f"The plugin {self.source} is left out: {self.reason}"


def discover(plugin_dir: Path | None = None) -> Iterator[Plugin | LoadFailure]:
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name):
        yield from _load(point.name, point.load, IMPORT_SECONDS if _is_outsider(point) else None)
    for path in sorted(plugin_dir.iterdir()) if plugin_dir else ():
        if source := _source_in(path):
            yield from _load(path.name, partial(_import_file, _DROPPED_IN + path.stem, source), IMPORT_SECONDS)


def editable_files(plugin_dir: Path | None) -> list[Path]:
    """The code and tables of every plugin that did not come with Dropleaf."""
    places = [plugin_dir] if plugin_dir else []
    for name in _outsiders():
        if (spec := importlib.util.find_spec(name)) and spec.origin:
            places.append(Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin))
    return [file for place in places for file in _files_under(place)]


def forget_editable() -> None:
    """The next `discover` reads those files again."""
    packages = _outsiders()
    for name in [name for name in sys.modules if name.startswith(_DROPPED_IN) or name.partition(".")[0] in packages]:
        # Cached bytecode is dated to the second, so it can outlive a quick edit.
        if cached := getattr(sys.modules.pop(name), "__cached__", None):
            Path(cached).unlink(missing_ok=True)
    importlib.invalidate_caches()


def _is_outsider(point: EntryPoint) -> bool:
    return point.dist is None or point.dist.name != "dropleaf"


def _outsiders() -> set[str]:
    return {point.module.partition(".")[0] for point in entry_points(group=ENTRY_POINT_GROUP) if _is_outsider(point)}


def _files_under(place: Path) -> Iterator[Path]:
    if place.is_dir():
        for inner in place.iterdir():
            yield from () if inner.name.startswith(".") else _files_under(inner)
    elif place.suffix in (".py", ".toml"):
        yield place


def _source_in(path: Path) -> Path | None:
    """A file, a package, or a project from `dropleaf plugin new`."""
    if path.name.startswith(("_", ".", "test_", "conftest")):
        return None
    candidates = [path / "__init__.py", *sorted(path.glob("src/*/__init__.py"))] if path.is_dir() else [path]
    return next((each for each in candidates if each.suffix == ".py" and each.is_file()), None)


def _load(source: str, load: Callable[[], object], seconds: float | None) -> list[Plugin] | list[LoadFailure]:
    watchdog = Watchdog(seconds)
    try:
        with watchdog:
            module = watchdog.call(source, "its import", load)
    except Exception as error:
        return [LoadFailure(source, f"it could not be imported: {_cause(error)}")]
    found = getattr(module, "plugins", None) or [getattr(module, "plugin", module)]
    if not isinstance(found, list | tuple) or not all(isinstance(plugin, Plugin) for plugin in found):
        return [LoadFailure(source, "it needs a Plugin named `plugin`, or a list of them named `plugins`")]
    if found and inspect.ismodule(module):
        registered = {function for plugin in found for function in plugin.hooks.values()}
        found[0].unregistered = [
            name
            for name, value in vars(module).items()
            if inspect.isfunction(value) and value.__module__ == module.__name__ and value not in registered
        ]
    return list(found)


def _cause(error: Exception) -> str:
    if isinstance(error, PluginFault) and error.overran:
        return f"{error.problem}. Move slow work out of the top of the file"
    cause = error.__cause__ if isinstance(error, PluginFault) and error.__cause__ else error
    problem = explain(cause) if isinstance(cause, ValidationError) else str(cause)
    tops = [frame for frame in traceback.extract_tb(cause.__traceback__) if frame.name == "<module>"]
    where = f" ({Path(tops[-1].filename).name}, line {tops[-1].lineno})" if tops else ""
    return f"{type(cause).__name__}: {problem}{where}"


def _import_file(name: str, path: Path) -> object:
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError("not a Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
