"""Checks what was entered against the fields that were offered."""

from collections.abc import Iterable
from typing import Any

from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Json, Model
from dropleaf.engine.secrecy import Secret, Viewer
from dropleaf.engine.widgets import Choice, FormField, Number, Option, Text, Toggle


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


def fields_of(values: Model, prefix: str = "") -> list[FormField]:
    """A form for a flat model of numbers, text, switches and choices, filled in with these values."""
    fields: list[FormField] = []
    for name, schema in values.model_json_schema()["properties"].items():
        common = {"name": prefix + name, "label": schema["title"], "hint": schema.get("description")}
        common["value"] = getattr(values, name)
        if "enum" in schema:
            options = [Option(value=value, label=value.replace("_", " ").capitalize()) for value in schema["enum"]]
            fields.append(Choice(**common, options=options))
        elif schema.get("type") == "integer":
            bounds = {ours: schema[key] for key, ours in (("minimum", "min"), ("maximum", "max")) if key in schema}
            fields.append(Number(**common, **bounds))
        elif schema.get("type") == "boolean":
            fields.append(Toggle(**common))
        elif schema.get("type") == "string":
            fields.append(Text(**common, max_length=schema.get("maxLength", 200)))
    return fields


def _shown(part: Secret, viewer: Viewer) -> bool:
    return part.seen_by is None or viewer.within(part.seen_by)


def _default(field: FormField) -> Any:
    if isinstance(field, Choice) and field.value is None:
        return [] if field.multiple else next((option.value for option in field.options), "")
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
        case Toggle() if not isinstance(value, bool):
            raise invalid(f"{field.label} must be true or false.")
        case Choice():
            chosen = _ids(field.label, value if field.multiple else [value])
            allowed = [option.value for option in field.options if _shown(option, viewer)]
            if field.source is None and not set(chosen) <= set(allowed):
                raise invalid(f"{field.label} must be one of: {', '.join(allowed[:20])}.")
            return chosen if field.multiple else value
    return value
