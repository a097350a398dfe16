"""A rulebook's tables, kept as TOML and read as typed rows."""

import tomllib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Model

M = TypeVar("M", bound=Model)


class RuleTable(Generic[M]):
    """Each top-level TOML table is a row, and its key is the row's `id`. Rows keep the file's order."""

    def __init__(self, noun: str, row: type[M], path: Path) -> None:
        self.noun = noun
        self._row = row
        self._path = path

    @cached_property
    def rows(self) -> Mapping[str, M]:
        stored = tomllib.loads(self._path.read_text(encoding="utf-8-sig"))
        return {key: self._row.model_validate({"id": key, **fields}) for key, fields in stored.items()}

    def __getitem__(self, key: str) -> M:
        if key not in self.rows:
            raise invalid(f'There is no {self.noun} called "{key[:40]}".')
        return self.rows[key]
