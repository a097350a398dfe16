"""The template that every sheet follows, and what a character has filled in."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Amount, Character, Context, Data, Entity, Id, Link, Prose, Seen
from dropleaf_rules.freeform.plugin import plugin

PartType = Literal["heading", "number", "text", "meter", "roll", "initiative"]
Mode = Literal["open", "gm", "blind"]

TEXT_LENGTH = 500
FIRST_SECTION = "Character"
INITIATIVE = "sheet:initiative"
MODES: dict[Mode, str] = {"open": "Everyone", "gm": "The roller and the GM", "blind": "Only the GM (blind)"}

Line = Annotated[Prose, Field(max_length=TEXT_LENGTH)]


def key_of(label: str) -> str:
    """What follows the @ in a roll: "Hit points" gives hit_points."""
    return "_".join(re.findall(r"\w+", label.casefold()))


@plugin.entity
class SheetPart(Entity):
    """Its id is made from its first label and never changes, so values survive a rename and travel between tables."""

    kind = "sheet_part"

    type: PartType
    label: str
    position: int = 0
    number: int = 0  # A number's value, or a meter's maximum, until it is filled in.
    text: str = ""  # The same for a text.
    on_token: bool = False
    written: str = ""  # Its dice expression as the GM typed it. `expression_of` follows renames since.
    meanings: dict[str, str] = {}  # The id of the field that each name in it stood for.
    mode: Mode = "open"
    each_round: bool = False
    uses: Annotated[list[str], Link.POINTS_AT] = []  # The same fields, as links.
    removed: bool = False  # Off the sheets, with everyone's values kept.

    @property
    def key(self) -> str:
        return key_of(self.label)

    @property
    def holds_a_value(self) -> bool:
        return self.type in ("number", "text", "meter")


def sheet_parts(ctx: Context, *, removed: bool = False) -> list[SheetPart]:
    parts = [part for part in ctx.all(SheetPart) if part.type != "initiative" and part.removed == removed]
    return sorted(parts, key=lambda part: part.position)


def fields(ctx: Context) -> list[SheetPart]:
    return [part for part in sheet_parts(ctx) if part.holds_a_value]


@plugin.data(Character)
class Values(Data):
    """Each map is by the id of a part."""

    numbers: Annotated[dict[Id, Amount], Seen.OWNERS] = {}
    maxima: Annotated[dict[Id, Annotated[Amount, Field(ge=0)]], Seen.OWNERS] = {}
    texts: Annotated[dict[Id, Line], Seen.OWNERS] = {}

    def maximum(self, part: SheetPart) -> int:
        return self.maxima.get(part.id, part.number)

    def number(self, part: SheetPart) -> int:
        """A meter is full until it is changed."""
        return self.numbers.get(part.id, self.maximum(part) if part.type == "meter" else part.number)

    def text(self, part: SheetPart) -> str:
        return self.texts.get(part.id, part.text)

    def named(self, parts: Iterable[SheetPart]) -> Iterator[tuple[str, int | str]]:
        for part in parts:
            yield part.key, self.text(part) if part.type == "text" else self.number(part)
            if part.type == "meter":
                yield f"{part.key}.max", self.maximum(part)
