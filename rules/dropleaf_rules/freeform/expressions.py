"""The dice expressions of roll buttons: checked when they are defined, and kept in step with renamed fields."""

import re
from collections.abc import Mapping

from dropleaf import Refusal, validate_roll
from dropleaf_rules.freeform.template import SheetPart, Values

_REFERENCE = re.compile(r"(?<=@)\w+|(?<=@\{)\w+(?=(?:\.\w+)?\})")


def problem_with(expression: str, values: Mapping[str, int | str]) -> str | None:
    try:
        validate_roll(expression, values)
    except ValueError as error:
        return str(error)
    return None


def checked_uses(expression: str, fields: list[SheetPart]) -> list[str]:
    """The ids of the fields that a sound expression uses. Any other is refused with the reason."""
    if expression.startswith(("/", "!")):
        raise Refusal('Leave out the command, and choose who sees the roll under "Seen by".', code="invalid")
    # A blank sheet may divide by 0 or hold no dice yet, so it is enough that some filled-in sheet could roll it.
    blank = dict(Values().named(fields))
    trials: list[Mapping[str, int | str]] = [{name: 6 + index % 7 for index, name in enumerate(blank)}, blank]
    problems = [problem_with(expression, values) for values in trials]
    if None not in problems:
        known = ", ".join(f"@{name}" for name in blank) or "none yet"
        raise Refusal(
            f"{problems[0]} The fields are: {known}." if "@" in expression else f"{problems[0]}", code="invalid"
        )
    if all(problem_with(f"({expression})+0", values) for values in trials):
        raise Refusal("That has words after the roll. Put @ before a field's name, or leave them out.", code="invalid")
    names = {name.casefold() for name in _REFERENCE.findall(expression)}
    return [field.id for field in fields if field.key in names]


def renamed(expression: str, old: str, new: str) -> str:
    return _REFERENCE.sub(lambda match: new if match[0].casefold() == old else match[0], expression)
