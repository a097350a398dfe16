"""A table's committed entities, with the indexes that keep look-ups independent of its size."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dropleaf.engine.entity import DATA_PREFIX, Entity, linked_ids
from dropleaf.engine.model import Json

# What a reader can depend on: an entity's id, (id, field), ("kind", kind) or ("link", kind, target).
Key = str | tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Change:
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
        for entity_id, change in changes.items():
            if change.after is None:
                del self.entities[entity_id]
            else:
                self.entities[entity_id] = change.after
            old, new = self.index_keys(change.before), self.index_keys(change.after)
            for key in old - new:
                self.index[key].discard(entity_id)
                if not self.index[key]:
                    del self.index[key]
            for key in new - old:
                self.index.setdefault(key, set()).add(entity_id)
            fields = list(_changed_fields(change))
            touched.update(old ^ new, ((entity_id, field) for field in fields))
            # Opening an entity reads its own fields. A plugin's data on it is read apart.
            touched.update([entity_id] if any(not field.startswith(DATA_PREFIX) for field in fields) else ())
        return touched


def _changed_fields(change: Change) -> Iterator[str]:
    before, after = change.before or {}, change.after or {}
    return (field for field in before.keys() | after.keys() if before.get(field) != after.get(field))
