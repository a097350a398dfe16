"""A rulebook's tables, kept as TOML and read as typed rows."""

import tomllib
from collections.abc import Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Generic, TypeVar

import orjson

from dropleaf.engine.context import Context
from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Model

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
        return f"edits:{self.id}"

    def at(self, ctx: Context) -> Mapping[str, M]:
        """As this table plays them, with the GM's changes and additions. Rows are shared: never change one."""
        edits = ctx.peek(self.edits_id, "rows")
        return self._edited(orjson.dumps(edits)) if edits else self.rows

    def _with_edits(self, edits: bytes) -> Mapping[str, M]:
        edited = {key: self.row.model_validate_json(row) for key, row in orjson.loads(edits).items()}
        return RowsById(self.noun, {**self.rows, **edited})
