"""Which plugins ran in a command, and what each did. It is kept with the log entry."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from dropleaf.engine.draft import Draft
from dropleaf.engine.model import Json
from dropleaf.engine.patches import difference
from dropleaf.engine.watchdog import Place

_MOST_NOTES = 40


class Trace:
    def __init__(self) -> None:
        self.ran: dict[Place, bool] = {}  # Whether it had an answer.
        self._notes: dict[tuple[str, str], None] = {}

    def note(self, plugin: str, text: str) -> None:
        if len(self._notes) < _MOST_NOTES:
            self._notes[plugin, text] = None

    def watch(self, place: Place, draft: Draft, arguments: Sequence[object], call: Callable[[], object]) -> object:
        """Notes exactly what one call changes. That is slow, so it is kept for house rules."""
        if len(self._notes) >= _MOST_NOTES:
            return call()
        before = _picture(draft, arguments)
        result = call()
        if fields := sorted(set(_fields(difference(before, _picture(draft, arguments)) or {}))):
            self.note(place[0], f"{place[1]} changed {', '.join(fields)}")
        return result

    def to_json(self) -> Json:
        """By plugin: the hooks that ran, those that answered with a star, then the notes, each after an equals sign."""
        found: dict[str, list[str]] = {}
        for (plugin, hook), answered in self.ran.items():
            found.setdefault(plugin, []).append(f"*{hook}" if answered else hook)
        for plugin, text in self._notes:
            found.setdefault(plugin, []).append(f"={text}")
        return found


def _picture(draft: Draft, arguments: Sequence[object]) -> Json:
    picture: Json = {
        f"{(change.after or change.before or {})['kind']} {key}": difference(change.before or {}, change.after or {})
        for key, change in draft.changes().items()
    }
    given = (each for each in arguments if isinstance(each, BaseModel) and not hasattr(each, "kind"))
    return picture | {f"{type(each).__name__.lower()} ": each.model_dump(mode="json") for each in given}


def _fields(patch: Json) -> Iterator[str]:
    """Names only, so that no value that is kept from the GM can reach the trace."""
    for key, fields in patch.items():
        noun = key.partition(" ")[0].replace("_", " ")
        if not fields or "kind" in fields:
            yield f"a whole {noun}"
            continue
        for name, value in fields.items():
            inner: Any = value if name[0] == "@" and value else [name]
            yield from (f"the {noun}'s {each.replace('_', ' ')}" for each in inner if each != "_v")
