"""A table's committed entities, with the indexes that keep look-ups independent of its size."""

from collections.abc import Mapping
from typing import NamedTuple

from dropleaf.engine.entity import DATA_PREFIX, Entity, linked_ids, links
from dropleaf.engine.model import Json

# What a reader can depend on: an entity's id, (id, field), ("kind", kind) or ("link", kind, target).
Key = str | tuple[str, ...]


class Change(NamedTuple):
    before: Json | None
    after: Json | None


class State:
    """Entities are never changed in place: a commit replaces them."""

    def __init__(self, kinds: Mapping[str, type[Entity]], seq: int, entities: dict[str, Json]) -> None:
        self.kinds = kinds
        self.seq = seq
        self.entities = entities
        self.index: dict[Key, set[str]] = {}
        for entity_id, entity in entities.items():
            for key in self.index_keys(entity):
                self.index.setdefault(key, set()).add(entity_id)

    def index_keys(self, entity: Json | None) -> set[Key]:
        if entity is None:
            return set()
        name = entity["kind"]
        targets = linked_ids(self.kinds[name], entity) if name in self.kinds else ()
        return {("kind", name), *(("link", name, target) for target in targets)}

    def apply(self, seq: int, changes: Mapping[str, Change]) -> set[Key]:
        """Returns every key whose readers are now out of date."""
        self.seq = seq
        touched: set[Key] = set()
        for entity_id, (before, after) in changes.items():
            if after is None:
                del self.entities[entity_id]
            else:
                self.entities[entity_id] = after
            fields = _changed_fields(before or {}, after or {})
            for field in fields:
                touched.add((entity_id, field))
                # Opening an entity reads its own fields. A plugin's data on it is read apart.
                if field[0] != DATA_PREFIX:
                    touched.add(entity_id)
            kind = self.kinds.get(after["kind"]) if before and after and "kind" not in fields else None
            if kind is None or not fields.isdisjoint(links(kind)):
                touched |= self._reindex(entity_id, self.index_keys(before), self.index_keys(after))
        return touched

    def _reindex(self, entity_id: str, old: set[Key], new: set[Key]) -> set[Key]:
        for key in old - new:
            self.index[key].discard(entity_id)
            if not self.index[key]:
                del self.index[key]
        for key in new - old:
            self.index.setdefault(key, set()).add(entity_id)
        return old ^ new


def _changed_fields(before: Json, after: Json) -> set[str]:
    return {field for field, value in after.items() if before.get(field) != value} | (before.keys() - after.keys())
