"""Numbers that explain themselves."""

from collections.abc import Iterable
from typing import Literal

from dropleaf.engine.model import Model
from dropleaf.engine.secrecy import Secret, Viewer


class Modifier(Secret):
    """One line of a sum. A later modifier with the same id replaces it, unless that one is secret."""

    label: str
    amount: int
    id: str | None = None
    target: str | None = None  # If set, it counts only for a query with this target or tag.
    rule: str | None = None  # Where the book says so.
    text: str | None = None  # The rule in a sentence. Left out, players read the plugin's description.
    source: str | None = None  # The plugin's title; filled in when the modifier is collected.
    fixed: bool = False  # Part of the base, so the roller cannot untick it.
    applied: bool = True


class Breakdown(Secret):
    """A sum with its lines. Each seat is sent a `total` of the lines that it may see."""

    type: Literal["breakdown"] = "breakdown"
    modifiers: list[Modifier] = []
    unit: str = ""
    per: int | None = None  # With 2, the amounts are halves, and are shown divided by it.

    @property
    def total(self) -> int:
        return total(self.modifiers)

    def apparent(self, viewer: Viewer) -> int:
        """The total without the modifiers that are secret from this seat."""
        return total(line for line in self.modifiers if line.seen_by is None or viewer.within(line.seen_by))

    def add(self, label: str, amount: int) -> None:
        if amount:
            self.modifiers.append(Modifier(label=label, amount=amount, fixed=True))


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers if modifier.applied)


class Attribute(Model):
    """A value that a roll typed in chat can use as `@name`."""

    name: str
    value: int | str
