"""The log's entries, read as actions that can be taken back. Entries hold outcomes and are never run again."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dropleaf.engine.entity import VERSION_KEY
from dropleaf.engine.model import Json
from dropleaf.engine.patches import strings_in

ENTRY_FORMAT = 1
UNDO_DEPTH = 1000


@dataclass
class Entry:
    """One commit. Those with an `action` are steps of it: the command, then each answer to its prompts."""

    seq: int
    at: int
    type: str
    seat: str | None
    action: str | None = None
    label: str = ""
    sealed: bool = False
    changes: dict[str, tuple[Json | None, Json | None]] = field(default_factory=dict)  # Patches back and forth.
    messages: list[str] = field(default_factory=list)
    undoes: list[int] = field(default_factory=list)
    redoes: list[int] = field(default_factory=list)
    trace: dict[str, list[str]] = field(default_factory=dict)
    format: int = ENTRY_FORMAT

    def to_json(self) -> Json:
        return {
            name: value for name, value in vars(self).items() if (value or name in ("at", "seat")) and name[0] != "_"
        }

    @cached_property
    def _created(self) -> set[str]:
        return {key for key, (back, _) in self.changes.items() if back is None}

    @cached_property
    def _deleted(self) -> set[str]:
        return {key for key, (_, forth) in self.changes.items() if forth is None}

    @cached_property
    def _strings_before(self) -> set[str]:
        return set(strings_in([back for back, _ in self.changes.values()]))

    @cached_property
    def _strings_after(self) -> set[str]:
        return set(strings_in([forth for _, forth in self.changes.values()]))

    def builds_on(self, earlier: "Entry") -> bool:
        """It wrote the same fields, links to what the earlier made, or deleted what the earlier linked to."""
        for key in self.changes.keys() & earlier.changes.keys():
            (back, forth), (earlier_back, earlier_forth) = self.changes[key], earlier.changes[key]
            if _overlap(forth, earlier_back) or _overlap(back, earlier_forth):
                return True
        if earlier._created and earlier._created & self._strings_after:
            return True
        return bool(self._deleted and self._deleted & earlier._strings_before)


def _overlap(one: Any, other: Any) -> bool:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return True
    # A migration rewrites the whole shape, so patches from either side of it cannot be mixed.
    return VERSION_KEY in one or VERSION_KEY in other or any(_overlap(one[k], other[k]) for k in one.keys() & other)


class History:
    def __init__(self, entries: Iterable[Json]) -> None:
        self.standing: dict[int, Entry] = {}  # Steps in force, in the order they took effect.
        self.undone: dict[int, Entry] = {}
        self.undos: list[Entry] = []  # Those still in force, oldest first.
        for stored in entries:
            entry = Entry(**stored)
            if entry.action:
                self.standing[entry.seq] = entry
            if entry.undoes:
                self.undos.append(entry)
            if entry.redoes:
                self.undos = [undo for undo in self.undos if undo.undoes != entry.redoes]
            _move(entry.undoes, self.standing, self.undone)
            _move(entry.redoes, self.undone, self.standing)

    def steps(self, action: str) -> list[Entry]:
        """Its steps in force; none if it is undone, or began too long ago to be taken back whole."""
        steps = [step for step in self.standing.values() if step.action == action]
        return steps if steps and str(steps[0].seq) == action else []

    def latest_first(self) -> list[Entry]:
        return list(reversed(self.standing.values()))

    def with_dependants(self, steps: list[Entry]) -> list[Entry]:
        """These steps and every later one that stands on them, in the order they took effect."""
        wanted = {step.seq for step in steps}
        closure: list[Entry] = []
        actions: set[str | None] = set()
        for step in self.standing.values():
            if step.seq in wanted or step.action in actions or any(map(step.builds_on, reversed(closure))):
                closure.append(step)
                actions.add(step.action)
        return closure


def _move(seqs: list[int], source: dict[int, Entry], target: dict[int, Entry]) -> None:
    for seq in seqs:
        if seq in source:
            target[seq] = source.pop(seq)
