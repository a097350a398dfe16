"""The log and old messages live in the store. A command that needs some asks for them, and is run again."""

from dataclasses import dataclass, field

from dropleaf.engine.model import Json


class NotLoaded(Exception):
    """Names the messages to fetch, or the action whose steps are wanted; with neither, it asks for the recent log."""

    def __init__(self, messages: list[str], action: int | None = None) -> None:
        self.messages = messages
        self.action = action


@dataclass(slots=True)
class Archive:
    messages: dict[str, Json | None] = field(default_factory=dict)  # None: known not to exist.
    entries: list[Json] | None = None  # The recent ones, oldest first.
    following: dict[int, list[Json]] = field(default_factory=dict)  # Some entries from each of these on.
    complete: bool = False

    def need_messages(self, ids: list[str]) -> list[Json]:
        if not self.complete and (missing := [key for key in ids if key not in self.messages]):
            raise NotLoaded(missing)
        return [message for key in ids if (message := self.messages.get(key))]

    def need_entries(self) -> list[Json]:
        if self.entries is None:
            raise NotLoaded([])
        return self.entries

    def need_steps(self, action: int) -> list[Json]:
        """The entries of one action, however old."""
        if not self.complete and action not in self.following:
            raise NotLoaded([], action)
        near = self.need_entries() if self.complete else self.following[action]
        return [entry for entry in near if entry.get("action") == str(action)]
