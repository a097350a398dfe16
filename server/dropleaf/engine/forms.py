"""Checks what was entered against the fields that were offered."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Json
from dropleaf.engine.secrecy import Secret, Viewer
from dropleaf.engine.widgets import Choice, FormField, Number, Position, Spot, Text, Toggle, Upload


def read_form(fields: Iterable[FormField], values: Json, viewer: Viewer) -> Json:
    """Every field's value, with defaults for those left out. A field hidden from the viewer keeps its default."""
    answer: Json = {}
    offered: set[str] = set()
    for field in fields:
        answer[field.name] = _default(field)
        if isinstance(field, Choice) and field.untick:
            answer[field.untick] = _ids(field.untick, values.get(field.untick, []))
            offered.add(field.untick)
        if _shown(field, viewer):
            offered.add(field.name)
            if field.name in values:
                answer[field.name] = _checked(field, values[field.name], viewer)
    if unknown := sorted(values.keys() - offered):
        raise invalid(f'There is no option called "{unknown[0][:40]}".')
    return answer


def _shown(part: Secret, viewer: Viewer) -> bool:
    return part.seen_by is None or viewer.within(part.seen_by)


def _default(field: FormField) -> Any:
    if isinstance(field, Choice) and field.value is None:
        return [] if field.multiple else next((option.value for option in field.options if not option.closed), "")
    if isinstance(field, Spot):
        return field.value and field.value.to_json()
    return field.value


def _ids(label: str, value: Any) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise invalid(f"{label} must be a list of names.")
    return list(dict.fromkeys(value))


def _checked(field: FormField, value: Any, viewer: Viewer) -> Any:
    match field:
        case Number() if type(value) is not int or not field.min <= value <= field.max:
            raise invalid(f"{field.label} must be a whole number from {field.min:,} to {field.max:,}.")
        case Text() if not isinstance(value, str) or len(value) > field.max_length:
            raise invalid(f"{field.label} must be text of at most {field.max_length:,} characters.")
        case Upload() if not isinstance(value, str):
            raise invalid(f"{field.label} must be the text of a file.")
        case Spot() if value is not None:
            try:
                return Position.model_validate(value).to_json()
            except ValidationError:
                raise invalid(f"{field.label} must be a scene, with x and y.") from None
        case Toggle() if not isinstance(value, bool):
            raise invalid(f"{field.label} must be true or false.")
        case Choice():
            chosen = _ids(field.label, value if field.multiple else [value])
            allowed = [option.value for option in field.options if _shown(option, viewer)]
            if field.source is None and not set(chosen) <= set(allowed):
                raise invalid(f"{field.label} must be one of: {', '.join(allowed[:20])}.")
            for option in field.options:
                if option.closed and option.value in chosen:
                    raise Refusal(option.closed)
            return chosen if field.multiple else value
    return value
