"""A rulebook's tables, kept as TOML and read as typed rows."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar, cast

import orjson

from dropleaf.engine.context import Context
from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Model

if TYPE_CHECKING:
    from dropleaf.extensions.catalog import Catalog

M = TypeVar("M", bound=Model)


class RowsById(dict[str, M]):
    """An unknown id is refused by name."""

    def __init__(self, noun: str, rows: Mapping[str, M]) -> None:
        super().__init__(rows)
        self._noun = noun

    def __missing__(self, key: str) -> M:
        raise invalid(f'There is no {self._noun} called "{key[:40]}".')


class RuleTable(Generic[M]):
    """Each top-level TOML table is a row, and its key is the row's `id`. Rows keep the file's order."""

    def __init__(self, noun: str, row: type[M], path: Path) -> None:
        self.noun = noun
        self.row = row
        self.path = path
        self.id = ""  # Set by `plugin.table`, which lets the GM edit it.
        self._changed = lru_cache(maxsize=64)(self.with_changes)
        self._edited = lru_cache(maxsize=64)(self._with_edits)

    @cached_property
    def rows(self) -> Mapping[str, M]:
        """As the book has them."""
        stored = tomllib.loads(self.path.read_text(encoding="utf-8-sig"))
        return RowsById(self.noun, {key: self.row.model_validate({"id": key, **row}) for key, row in stored.items()})

    def __getitem__(self, key: str) -> M:
        return self.rows[key]

    @property
    def edits_id(self) -> str:
        """The tabletop's own: the entity that holds the GM's edits."""
        return f"edits:{self.id}"

    def at(self, ctx: Context) -> Mapping[str, M]:
        """As this table plays them, with the GM's changes and additions. Rows are shared: never change one."""
        if edits := ctx.peek(self.edits_id, "rows"):
            return self._edited(self._changes(ctx), orjson.dumps(edits))
        return self.unedited(ctx)

    def unedited(self, ctx: Context) -> Mapping[str, M]:
        """With the changes of the plugins that are on, and none of the GM's."""
        return self._changed(changes) if (changes := self._changes(ctx)) else self.rows

    def with_changes(self, changes: Iterable[bytes]) -> Mapping[str, M]:
        """The tabletop's own. Each of `changes` is JSON: some fields of some rows, by id."""
        rows = RowsById(self.noun, self.rows)
        for change in changes:
            for key, fields in orjson.loads(change).items():
                before = rows[key].model_dump(mode="json") if key in rows else {}
                rows[key] = self.row.model_validate_json(orjson.dumps({**before, **fields, "id": key}))
        return rows

    def _changes(self, ctx: Context) -> tuple[bytes, ...]:
        if offered := cast("Catalog", ctx.run.installed).table_changes.get(self.id):
            return tuple(offered[plugin] for plugin in ctx.run.rules.manifests if plugin in offered)
        return ()

    def _with_edits(self, changes: tuple[bytes, ...], edits: bytes) -> Mapping[str, M]:
        edited = {key: self.row.model_validate_json(row) for key, row in orjson.loads(edits).items()}
        return RowsById(self.noun, {**self._changed(changes), **edited})
