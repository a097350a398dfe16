"""A copy-on-write layer over the state. Only what a command opens is copied, and dropping the draft drops it all."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError

from dropleaf.engine.entity import DATA_PREFIX, VERSION_KEY, Data, Entity, Stored, is_flat, links, stored_form
from dropleaf.engine.errors import PluginFault
from dropleaf.engine.model import Json, explain
from dropleaf.engine.patches import without_nulls
from dropleaf.engine.state import Change, Key, State

S = TypeVar("S", bound=Stored)
D = TypeVar("D", bound=Data)


class Draft:
    """Hands out each entity as one mutable model, and finds at the end which of them changed."""

    def __init__(self, state: State, plugin_of: Callable[[type[Stored]], str]) -> None:
        self.state = state
        self.reads: set[Key] = set()
        self._plugin_of = plugin_of
        self._replaced: dict[str, Json | None] = {}
        self._entities: dict[str, Entity] = {}
        self._data: dict[tuple[str, str], Data] = {}
        self._as_opened: dict[Key, Json] = {}  # Each model's attributes, to tell quickly whether any was set.
        self._touched_by_kind: dict[str, set[str]] = {}  # Opened or replaced, and still there.

    def raw(self, entity_id: str) -> Json | None:
        """The entity as it was before any model of it was changed."""
        return self._replaced[entity_id] if entity_id in self._replaced else self.state.entities.get(entity_id)

    def entity(self, entity_id: str) -> Entity | None:
        self.reads.add(entity_id)
        if (opened := self._entities.get(entity_id)) is not None:
            return opened
        raw = self.raw(entity_id)
        if raw is None or raw["kind"] not in self.state.kinds:
            return None
        opened = self._entities[entity_id] = self._load(self.state.kinds[raw["kind"]], _own_fields(raw))
        self._as_opened[entity_id] = opened.__dict__.copy()
        self._touched_by_kind.setdefault(opened.kind, set()).add(entity_id)
        return opened

    def field(self, entity_id: str, name: str) -> Any:
        """One field, for a reader that should not be woken when the others change."""
        self.reads.add((entity_id, name))
        if entity_id in self._entities:
            return getattr(self._entities[entity_id], name, None)
        return (self.raw(entity_id) or {}).get(name)

    def data(self, entity_id: str, plugin: str, model: type[D]) -> D:
        key = entity_id, DATA_PREFIX + plugin
        self.reads.add(key)
        if (opened := self._data.get(key)) is None:
            opened = self._data[key] = self._load(model, (self.raw(entity_id) or {}).get(key[1]))
            self._as_opened[key] = opened.__dict__.copy()
        return opened  # type: ignore[return-value]

    def ids(self, kind: type[Entity], linked_to: str | None = None) -> list[str]:
        """Oldest first, since ids sort by age."""
        key = ("kind", kind.kind) if linked_to is None else ("link", kind.kind, linked_to)
        self.reads.add(key)
        if (touched := self._touched_by_kind.get(kind.kind)) is None:
            return sorted(self.state.index.get(key, ()))
        found = [each for each in self.state.index.get(key, ()) if each not in touched and each not in self._replaced]
        names = links(kind)
        for entity_id in touched:
            opened = self._entities.get(entity_id)
            fields = (self.raw(entity_id) or {}) if opened is None else opened.__dict__
            if linked_to is None:
                found.append(entity_id)
                continue
            for name in names:
                if (value := fields.get(name)) == linked_to or (type(value) is list and linked_to in value):
                    found.append(entity_id)
                    break
        return sorted(found)

    def add(self, entity: Entity) -> None:
        self.replace(entity.id, {"kind": entity.kind})
        self._entities[entity.id] = entity
        self._as_opened[entity.id] = {}

    def replace(self, entity_id: str, raw: Json | None) -> None:
        if known := raw or self.raw(entity_id):
            touched = self._touched_by_kind.setdefault(known["kind"], set())
            (touched.discard if raw is None else touched.add)(entity_id)
            if self._entities.pop(entity_id, None) is not None or len(known) > 1:
                self._data = {key: data for key, data in self._data.items() if key[0] != entity_id}
        self._replaced[entity_id] = raw

    def changes(self) -> dict[str, Change]:
        after = dict(self._replaced)
        for entity_id, entity in self._entities.items():
            if not _is_untouched(entity, as_opened := self._as_opened[entity_id]):
                raw = self.raw(entity_id) or {}
                if (fields := self._saved(entity, _own_fields(raw), as_opened)) is not None:
                    data = {key: value for key, value in raw.items() if key[0] == DATA_PREFIX}
                    after[entity_id] = {"kind": entity.kind, **fields, **data}
        for (entity_id, key), model in self._data.items():
            if not _is_untouched(model, as_opened := self._as_opened[entity_id, key]):
                holder = after[entity_id] if entity_id in after else self.raw(entity_id)
                if holder is not None and (fields := self._saved(model, holder.get(key), as_opened)) is not None:
                    after[entity_id] = {**holder, key: fields}
        before = self.state.entities
        return {key: Change(before.get(key), value) for key, value in after.items() if before.get(key) != value}

    def _load(self, model: type[S], stored: Json | None) -> S:
        try:
            if stored is None:
                return model()
            fields = dict(stored)
            version, current = fields.pop(VERSION_KEY, 1), model.version()
            if version > current:
                raise ValueError(f"it was stored by a newer version ({version}) of the plugin")
            if version < current:
                fields = without_nulls(deepcopy(fields))  # A migration may change what it is given.
                for migrate in model.migrations[version - 1 :]:
                    fields = migrate(fields)
            loaded: S = model.__pydantic_validator__.validate_python(fields)
            return loaded
        except Exception as error:
            raise self._fault(model, "reading", error) from error

    def _saved(self, model: Stored, stored: Json | None, as_opened: Json) -> Json | None:
        """The model as it should now be stored, or None if it was only read."""
        try:
            fields = stored_form(model)
            saved = {**fields, VERSION_KEY: model.version()}
            if saved == (_defaults(type(model)) if stored is None else stored):
                return None
            model.__pydantic_validator__.validate_python(fields)
        except (ValidationError, PydanticSerializationError) as error:
            raise self._fault(type(model), "saving", error) from error
        # What a migration or a new default changed is not stored until something else is.
        return saved if model.__dict__ != as_opened or self._load(type(model), stored) != model else None

    def _fault(self, model: type[Stored], doing: str, error: Exception) -> PluginFault:
        problem = explain(error) if isinstance(error, ValidationError) else str(error)
        return PluginFault(self._plugin_of(model), f"{doing} {model.__name__}", problem)


def _is_untouched(model: Stored, as_opened: Json) -> bool:
    """Surely so. A list or a model within it may have been changed in place, which only saving it shows."""
    return model.__dict__ == as_opened and is_flat(as_opened)


@cache
def _defaults(model: type[Stored]) -> Json:
    return {**stored_form(model()), VERSION_KEY: model.version()}


def _own_fields(raw: Json) -> Json:
    own = raw.copy()
    del own["kind"]
    for key in raw:
        if key[0] == DATA_PREFIX:
            del own[key]
    return own
