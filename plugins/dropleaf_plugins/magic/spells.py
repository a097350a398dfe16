"""What a spell does, as flat data that a GM can type into a table."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Amount, Dice, Model, Name, Prose

Does = Literal[
    "ruling",
    "damage",
    "heal",
    "revive",
    "modifier",
    "ward",
    "condition",
    "cure",
    "mark",
    "hide",
    "light",
    "dispel",
    "reveal",
    "teleport",
]
Word = Annotated[Prose, Field(max_length=80)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]

LASTING: frozenset[Does] = frozenset({"modifier", "ward", "condition", "mark", "hide", "light"})
_OPPOSITES: dict[Does, Does] = {"damage": "heal", "heal": "damage", "condition": "cure", "cure": "condition"}


class Working(Model):
    """One thing that a spell does to each of its targets."""

    does: Does = Field(default="ruling", description="With Ruling, the GM says what happens.")
    subject: Word = Field(
        default="",
        description="The sum that a modifier or hiding changes (such as attack, defence or roll), "
        "the condition given or cured, or the one kind of harm that a ward stops.",
    )
    dice: Dice | None = Field(default=None, description="Damage or healing, such as 1d10.")
    amount: Amount = Field(
        default=0, description="Added to the dice. The size of a modifier or ward; the feet of a teleport or light."
    )
    per_rank: Amount = Field(default=0, description="Added to the amount for each rank above the first.")
    tags: list[Word] = Field(default=[], description="Kinds of harm or magic, separated by commas: fire, sleep, charm.")
    armour: bool = Field(default=True, title="Armour applies")
    label: Word = Field(default="", description="Shown on the token while it lasts. Left empty, the spell's name.")

    def amount_at(self, rank: int) -> int:
        return self.amount + self.per_rank * (rank - 1)

    def reversed(self) -> "Working | None":
        """What it does when it goes backwards, if it can."""
        if self.does == "modifier":
            return self.model_copy(update={"amount": -self.amount, "per_rank": -self.per_rank, "label": ""})
        if self.does in _OPPOSITES and (self.does != "heal" or self.dice):
            return self.model_copy(update={"does": _OPPOSITES[self.does], "label": ""})
        return None


class Spell(Model):
    """A spell with its choices made: all that must be known once it has been paid for."""

    id: Word = ""
    name: Name
    text: Annotated[Prose, Field(max_length=1000)] = ""
    workings: Annotated[list[Working], Field(max_length=50)] = []
    rank: Count = 1
    hostile: bool = False  # Its targets are expected to resist.
    targets: Count = 1  # At most.
    reach_feet: Count | None = None  # 0 is touch; None is any distance.
    seconds: Annotated[int, Field(ge=0, le=10**10)] = 0  # How long what lasts of it lasts.
    upkeep: Annotated[int, Field(ge=1, le=1_000_000)] | None = None  # Paid to renew it, if it can be renewed.
    pools: list[Word] = []  # What pays, in order.
    resisted_with: Word | None = None  # An ability.
    save_modifiers: dict[Word, Amount] = {}  # By label.

    @property
    def tags(self) -> frozenset[str]:
        return frozenset(tag for working in self.workings for tag in working.tags)

    @property
    def needs_spot(self) -> bool:
        return any(working.does == "teleport" for working in self.workings)
