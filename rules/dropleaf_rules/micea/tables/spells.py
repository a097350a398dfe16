"""The forms that a spell can take."""

from typing import Literal

from pydantic import Field

from dropleaf import Model, Prose
from dropleaf_rules.micea.tables.figures import editable


class Form(Model):
    id: str
    name: str = Field(min_length=1, max_length=30)
    does: Literal["strike", "ward", "shape"] = Field(description="A shape has no dice, and the GM judges it.")
    text: Prose = Field(max_length=500)


SPELLS = editable("spell", Form, "spells")
