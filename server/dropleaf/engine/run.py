"""The engine's working notes for one command, or for one look at the table."""

import secrets
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field
from typing import TypeVar

from dropleaf.dice import DiceSource
from dropleaf.engine.archive import Archive
from dropleaf.engine.draft import Draft
from dropleaf.engine.limits import Limits
from dropleaf.engine.memo import Memo
from dropleaf.engine.messages import Message
from dropleaf.engine.model import Json
from dropleaf.engine.real_dice import TypedDice
from dropleaf.engine.registry import Installed, Rules
from dropleaf.engine.secrecy import Viewer
from dropleaf.engine.trace import Trace
from dropleaf.engine.watchdog import Watchdog

T = TypeVar("T")


@dataclass(slots=True)
class Run:
    installed: Installed
    rules: Rules
    draft: Draft
    watchdog: Watchdog
    limits: Limits
    actor: Viewer
    dice: DiceSource | None = None  # None while a view is worked out.
    typed_dice: TypedDice | None = None
    archive: Archive = field(default_factory=Archive)
    trace: Trace = field(default_factory=Trace)
    memo: Memo | None = None  # Only a view has one, since nothing changes while it is worked out.
    skipped: Collection[str] = ()  # Plugins left out of a view, because they failed in it.

    action: str = ""
    label: str | None = None
    sealed: bool = False  # Dice were rolled or something was revealed, so a player cannot undo it.
    undoes: list[int] = field(default_factory=list)
    redoes: list[int] = field(default_factory=list)

    messages: dict[str, Message] = field(default_factory=dict)
    reopened: dict[str, Json] = field(default_factory=dict)
    card: Message | None = None
    unused_cards: set[str] = field(default_factory=set)

    judging: bool = False  # A house rule's conditions are being worked out.
    asked: int = 0
    unattended: bool = False
    jumping: bool = False
    agenda: list[tuple[int, str]] | None = None
    ids_made: int = 0

    @property
    def seq(self) -> int:
        """The number that this command will be committed under."""
        return self.draft.state.seq + 1

    def recall(self, name: Hashable, make: Callable[[], T]) -> T:
        return make() if self.memo is None else self.memo.recall(self.draft, name, make)

    def new_id(self) -> str:
        """Sorts by age, so that lists come out in the same order after a restart."""
        self.ids_made += 1
        return f"{self.seq:07x}{self.ids_made:05x}{secrets.token_hex(2)}"

    def write(self, message: Message) -> Message:
        message.id = self.new_id()
        self.messages[message.id] = message
        return message

    def reopen(self, ids: list[str]) -> list[Message]:
        """Earlier messages, to be changed and sent again."""
        for stored in self.archive.need_messages([key for key in ids if key not in self.messages]):
            self.reopened[stored["id"]] = stored
            self.messages[stored["id"]] = Message.model_validate(stored)
        return [self.messages[key] for key in ids if key in self.messages]
