"""The dice expressions of roll buttons: checked when they are defined, and kept in step with renamed fields."""

import re
from collections.abc import Mapping

from dropleaf import Context, Refusal, validate_roll
from dropleaf_rules.freeform.template import SheetPart, Values, fields

_REFERENCE = re.compile(r"(?<=@)\w+|(?<=@\{)\w+(?=(?:\.\w+)?\})")


def problem_with(expression: str, values: Mapping[str, int | str]) -> str | None:
    try:
        validate_roll(expression, values)
    except ValueError as error:
        return str(error)
    return None


def set_expression(ctx: Context, part: SheetPart, expression: str) -> None:
    """An unsound one is refused with the reason."""
    expression, available = expression.strip(), fields(ctx)
    if expression.startswith(("/", "!")):
        raise Refusal('Leave out the command, and choose who sees the roll under "Seen by".', code="invalid")
    # A blank sheet may divide by 0 or hold no dice yet, so it is enough that some filled-in sheet could roll it.
    blank = dict(Values().named(available))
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
    part.written, part.meanings = expression, {field.key: field.id for field in available if field.key in names}
    part.uses = list(part.meanings.values())


def expression_of(ctx: Context, part: SheetPart) -> str:
    """With the names that its fields have now. Nothing is rewritten on a rename, so undoing one breaks no roll."""
    meant = {name: ctx.find(SheetPart, field_id) for name, field_id in part.meanings.items()}
    return renamed(part.written, {name: field.key for name, field in meant.items() if field})


def renamed(expression: str, names: Mapping[str, str]) -> str:
    return _REFERENCE.sub(lambda match: names.get(match[0].casefold(), match[0]), expression)
