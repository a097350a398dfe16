"""Parts of views, kept until something that they read changes. A wound then redraws the health, and not the skills."""

from collections.abc import Callable, Collection, Hashable, Iterable
from typing import Any, TypeVar

from dropleaf.engine.draft import Draft
from dropleaf.engine.state import Key

T = TypeVar("T")


class Readers:
    """Who read what."""

    def __init__(self) -> None:
        self._by_key: dict[Key, set[Any]] = {}

    def add(self, reader: Hashable, keys: Iterable[Key]) -> None:
        for key in keys:
            self._by_key.setdefault(key, set()).add(reader)

    def remove(self, reader: Hashable, keys: Iterable[Key]) -> None:
        for key in keys:
            self._by_key[key].discard(reader)
            if not self._by_key[key]:
                del self._by_key[key]

    def of(self, keys: Iterable[Key]) -> set[Any]:
        return {reader for key in keys for reader in self._by_key.get(key, ())}


class Memo:
    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[Any, Collection[Key]]] = {}
        self._readers = Readers()

    def recall(self, draft: Draft, name: Hashable, make: Callable[[], T]) -> T:
        """The value is shared, so it must not be changed. Whoever asks has read all that making it did."""
        if name not in self._kept:
            outer, draft.reads = draft.reads, set()
            try:
                self._kept[name] = make(), tuple(draft.reads)
                self._readers.add(name, draft.reads)
            finally:
                outer |= draft.reads
                draft.reads = outer
        value: T = self._kept[name][0]
        draft.reads.update(self._kept[name][1])
        return value

    def forget(self, touched: Iterable[Key]) -> None:
        for name in self._readers.of(touched):
            self._readers.remove(name, self._kept.pop(name)[1])
