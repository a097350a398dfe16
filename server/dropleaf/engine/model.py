"""The base of every typed model, and the kinds of text that people type."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from dropleaf.dice import DiceError, validate

Json = dict[str, Any]

# Control characters, direction overrides, and the two private characters that frame a mention.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ue000\ue001]")
_UNION_MEMBERS = ("int", "float", "str", "bool", "constrained-int", "constrained-str")


class Model(BaseModel):
    """Strict: no unknown fields, no text for numbers, no NaN."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True, defer_build=True)

    def to_json(self) -> Json:
        dumped: Json = self.__pydantic_serializer__.to_python(self, mode="json", exclude_none=True, warnings="error")
        return dumped


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def _one_line(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(_printable(" ".join(text.split())).split()))
    if not name:
        raise ValueError("must not be blank")
    return name


def _rollable(text: str) -> str:
    try:
        validate(text)
    except DiceError as error:
        raise ValueError(f"is not a roll: {str(error).rstrip('.')}") from None
    return text


Id = Annotated[str, Field(min_length=1, max_length=100)]
Name = Annotated[str, Field(max_length=80), AfterValidator(_one_line)]
Prose = Annotated[str, AfterValidator(_printable)]
Dice = Annotated[str, AfterValidator(_rollable)]
Amount = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


def explain(error: ValidationError) -> str:
    """Names each wrong field and what is wrong with it, without echoing the value."""
    problems: dict[str, str] = {}
    for problem in error.errors(include_url=False, include_input=False)[:20]:
        first, *rest = problem["loc"] or ("",)
        where = ".".join(str(step)[:40] for step in (first, *rest) if step is first or step not in _UNION_MEMBERS)
        what = {"missing": "is required", "extra_forbidden": "is not known"}.get(problem["type"])
        what = what or problem["msg"].removeprefix("Value error, ").removeprefix("Input ").removeprefix("String ")
        problems.setdefault(where, f"{where} {what}".strip())
    return "; ".join(list(problems.values())[:3])
