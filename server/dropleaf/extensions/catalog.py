"""Every installed plugin, and which of them a table's switches make active."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from types import ModuleType
from typing import get_args

import orjson
from pluggy import HookimplMarker, HookspecMarker, PluginManager

from dropleaf.engine.entity import Data, Entity
from dropleaf.engine.model import Json, Model
from dropleaf.engine.registry import Layer, Manifest, Rules
from dropleaf.extensions.discovery import LoadFailure
from dropleaf.extensions.plugin import Calculator, Plugin
from dropleaf.extensions.soundness import clashes, mistakes, requirements

_PROJECT = "dropleaf"
_LAYERS = get_args(Layer)


class Catalog:
    def __init__(self, found: Iterable[Plugin | LoadFailure]) -> None:
        self.plugins: dict[str, Plugin] = {}
        self.failures: list[LoadFailure] = []
        for item in found:
            if isinstance(item, LoadFailure):
                self.failures.append(item)
            elif reason := next(clashes(item, self.plugins), None):
                self.failures.append(LoadFailure(item.id, reason))
            else:
                self.plugins[item.id] = item
        self._drop_unsound()
        self.plugins = {plugin.id: plugin for plugin in _in_order(self.plugins)}
        plugins = self.plugins.values()
        self.required = {key: requirements(key, self.plugins) for key in self.plugins}  # Directly or not.
        self.kinds: dict[str, type[Entity]] = {name: kind for p in plugins for name, kind in p.kinds.items()}
        self.calculators: dict[str, Calculator] = {name: c for p in plugins for name, c in p.calculators.items()}
        self.data_owners = {(kind, model): p.id for p in plugins for kind, model in p.data_models.items()}
        self._owners: dict[type[Model], str] = {
            model: p.id for p in plugins for model in (*p.kinds.values(), *p.data_models.values(), p.settings) if model
        }
        self.table_changes: dict[str, dict[str, bytes]] = {}  # By table, then by plugin.
        for plugin in plugins:
            for table, rows in plugin.table_changes.items():
                self.table_changes.setdefault(table, {})[plugin.id] = orjson.dumps(rows)
        self._fitting: dict[str, list[Manifest]] = {}
        self._rules: dict[tuple[str, ...], Rules] = {}

    @property
    def rulesets(self) -> list[Manifest]:
        """A ruleset is a plugin of that layer which fits itself. The fullest come first."""
        manifests = [plugin.manifest for plugin in self.plugins.values()]
        parts = Counter(book for manifest in manifests for book in manifest.rulesets)
        books = (manifest for manifest in manifests if manifest.layer == "ruleset" and manifest.id in manifest.rulesets)
        return sorted(books, key=lambda book: (-parts[book.id], book.title))

    def plugin_of(self, model: type[Model]) -> str:
        if model not in self._owners:
            raise TypeError(f"{model.__name__} is not registered with any plugin")
        return self._owners[model]

    def data_model(self, plugin: str, kind: str) -> type[Data] | None:
        return self.plugins[plugin].data_models.get(kind)

    def why_no_command(self, name: str) -> str:
        for plugin in self.plugins.values():
            if name in plugin.commands and plugin.commands[name].who != "server":
                return f"That needs {plugin.manifest.title}, which is not on at this table."
        return f'There is no command called "{name[:60]}".'

    def fitting(self, ruleset: str) -> list[Manifest]:
        """The plugins that a table with this ruleset can have."""

        def fits(plugin_id: str) -> bool:
            listed = self.plugins[plugin_id].manifest.rulesets
            return not listed or ruleset in listed

        if ruleset not in self._fitting:
            self._fitting[ruleset] = [
                p.manifest for key, p in self.plugins.items() if all(map(fits, {key, *self.required[key]}))
            ]
        return self._fitting[ruleset]

    def switched_on(self, ruleset: str, switches: Mapping[str, bool]) -> set[str]:
        """A ruleset brings its parts, its default rules and the subsystems they need; the GM's switches come last."""
        fitting = self.fitting(ruleset)
        on: set[str] = set()
        for manifest in fitting:
            if not switchable(manifest) or (manifest.default_on and manifest.lent_by in (None, ruleset)):
                on |= {manifest.id, *self.required[manifest.id]}
        return {m.id for m in fitting if (switches.get(m.id, m.id in on) if switchable(m) else True)}

    def rules_for(self, switches: Json | None) -> Rules:
        """A plugin that is switched on stays dormant while one that it requires is off."""
        stored = switches or {}
        on = self.switched_on(stored.get("ruleset", ""), stored.get("switches", {}))
        active = tuple(key for key in self.plugins if key in on and self.required[key] <= on)
        if order := stored.get("order"):
            active = tuple(plugin.id for plugin in _in_order({key: self.plugins[key] for key in active}, order))
        if active not in self._rules:
            self._rules[active] = _build([self.plugins[key] for key in active])
        return self._rules[active]

    def _drop_unsound(self) -> None:
        while True:
            specs = {name: spec for plugin in self.plugins.values() for name, spec in plugin.specs.items()}
            reasons = {key: next(mistakes(plugin, self.plugins, specs), None) for key, plugin in self.plugins.items()}
            failures = [LoadFailure(key, reason) for key, reason in reasons.items() if reason]
            if not failures:
                return
            self.failures += failures
            for failure in failures:
                del self.plugins[failure.source]


def switchable(manifest: Manifest) -> bool:
    return manifest.layer not in ("core", "ruleset")


def _in_order(plugins: Mapping[str, Plugin], chosen: Sequence[str] = ()) -> list[Plugin]:
    """Dependencies first; then by layer, from general to specific; then as the GM chose; then by id."""
    places = {key: place for place, key in enumerate(chosen)}
    waiting = sorted(plugins.values(), key=lambda p: (_LAYERS.index(p.manifest.layer), places.get(p.id, inf), p.id))
    placed: dict[str, Plugin] = {}
    while waiting:
        ready = next(plugin for plugin in waiting if all(needed in placed for needed in plugin.manifest.requires))
        waiting.remove(ready)
        placed[ready.id] = ready
    return list(placed.values())


def _build(plugins: list[Plugin]) -> Rules:
    manager = PluginManager(_PROJECT)
    specs = {name: HookspecMarker(_PROJECT)(hook.spec) for plugin in plugins for name, hook in plugin.specs.items()}
    manager.add_hookspecs(_namespace("specs", specs))
    for plugin in plugins:
        hooks = {name: HookimplMarker(_PROJECT)(function) for name, function in plugin.hooks.items() if name in specs}
        manager.register(_namespace(plugin.id, hooks), name=plugin.id)
    return Rules(
        manifests={plugin.id: plugin.manifest for plugin in plugins},
        manager=manager,
        commands={name: command for plugin in plugins for name, command in plugin.commands.items()},
        continuations={name: found for plugin in plugins for name, found in plugin.continuations.items()},
        samples={name: sample for plugin in plugins for name, sample in plugin.samples.items()},
        settlers=[plugin.settle for plugin in plugins if plugin.settle],
    )


def _namespace(name: str, members: Mapping[str, object]) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(members)
    return module
