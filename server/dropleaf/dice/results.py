"""A finished roll, as it is stored and sent to the browser."""

from typing import Literal

from pydantic import BaseModel, Field

Mark = Literal["rerolled", "exploded", "critical", "fumble", "success", "failure"]


class Die(BaseModel):
    """One die. `sides` is 0 for a Fate die. A face that was replaced is marked "rerolled" and is not kept."""

    value: int
    sides: int
    kept: bool = True
    marks: list[Mark] = Field(default_factory=list)


class RollPart(BaseModel):
    """A dice term with its dice, or the plain text between terms. The label is shown after the text."""

    text: str
    dice: list[Die] = Field(default_factory=list)
    label: str | None = None


class Roll(BaseModel):
    """`expr` has neither the command nor the comment. `shown` is the total with at most two decimals."""

    expr: str
    total: int | float
    shown: str
    parts: list[RollPart]
    comment: str | None = None
    typed: bool | None = None  # Set if a person threw real dice and typed the faces in.

    @property
    def faces(self) -> list[int]:
        """The values of the kept dice, in order."""
        return [die.value for part in self.parts for die in part.dice if die.kept]
