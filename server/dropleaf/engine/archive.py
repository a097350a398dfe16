"""The log and old messages live in the store. A command that needs some asks for them, and is run again."""

from dataclasses import dataclass, field

from dropleaf.engine.model import Json


class NotLoaded(Exception):
    """Names the messages to fetch; with none, it asks for the recent log."""

    def __init__(self, messages: list[str]) -> None:
        self.messages = messages


@dataclass(slots=True)
class Archive:
    messages: dict[str, Json | None] = field(default_factory=dict)  # None: known not to exist.
    entries: list[Json] | None = None  # Oldest first.
    complete: bool = False

    def need_messages(self, ids: list[str]) -> list[Json]:
        if not self.complete and (missing := [key for key in ids if key not in self.messages]):
            raise NotLoaded(missing)
        return [message for key in ids if (message := self.messages.get(key))]

    def need_entries(self) -> list[Json]:
        if self.entries is None:
            raise NotLoaded([])
        return self.entries
