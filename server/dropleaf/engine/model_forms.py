"""A form for a flat model, and the way back. Lists, fractions and optional numbers are typed as text."""

from collections.abc import Collection
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import orjson

from dropleaf.engine.model import Json, Model
from dropleaf.engine.widgets import Choice, FormField, Number, Option, Text, Toggle

M = TypeVar("M", bound=Model)

_SCALARS = ("integer", "number", "string")


@cache
def _schemas(model: type[Model]) -> dict[str, Json]:
    """Each field's JSON Schema, with `optional` in place of a union with null."""
    schemas = {}
    for name, schema in model.model_json_schema()["properties"].items():
        options = [option for option in schema.get("anyOf", [schema]) if option.get("type") != "null"]
        plain = options[0] if len(options) == 1 else {}
        schemas[name] = schema | plain | {"optional": len(options) < len(schema.get("anyOf", ()))}
    return schemas


def fields_of(values: Model, prefix: str = "", *, leave_out: Collection[str] = ()) -> list[FormField]:
    """Filled in with these values. A field that holds other models gets no input, and keeps its value."""
    stored = values.model_dump(mode="json")
    schemas = {name: schema for name, schema in _schemas(type(values)).items() if name not in leave_out}
    fields = (_field(prefix, name, schema, stored[name]) for name, schema in schemas.items())
    return [field for field in fields if field]


def _field(prefix: str, name: str, schema: Json, value: Any) -> FormField | None:
    label = schema.get("title", name)
    label = label.capitalize() if label == name.replace("_", " ").title() else label
    common: Json = {"name": prefix + name, "label": label, "hint": schema.get("description")}
    kind, items = schema.get("type"), schema.get("items") or {}
    if choices := schema.get("enum") or items.get("enum"):
        options = [Option(value=str(each), label=str(each).replace("_", " ").capitalize()) for each in choices]
        if kind == "array":
            return Choice(**common, options=options, multiple=True, value=[str(each) for each in value or ()])
        none = [Option(value="", label="None")] if schema["optional"] else []
        return Choice(**common, options=[*none, *options], value="" if value is None else str(value))
    if kind == "integer" and not schema["optional"]:
        bounds = {"min": schema.get("minimum", -(10**9)), "max": schema.get("maximum", 10**9)}
        return Number(**common, **bounds, value=value)
    if kind == "boolean":
        return Toggle(**common, value=bool(value))
    if kind == "array" and items.get("type") in _SCALARS:
        common["hint"] = common["hint"] or "Separated by commas."
        return Text(**common, value=", ".join(map(str, value or ())), max_length=2000)
    if kind in _SCALARS:
        return Text(**common, value="" if value is None else str(value), max_length=schema.get("maxLength", 1000))
    return None


def read_model(before: M, values: Json) -> M:
    """The model with these values in place of its own. It raises `ValidationError`."""
    schemas = _schemas(type(before))
    typed = {name: _read(schemas.get(name, {}), value) for name, value in values.items()}
    return type(before).model_validate_json(orjson.dumps(before.model_dump(mode="json") | typed))


def _read(schema: Json, value: Any) -> Any:
    kind = schema.get("type")
    if isinstance(value, str) and not value.strip() and schema.get("optional"):
        return None
    if kind == "array" and isinstance(value, str | list):
        items = [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value
        return [_read(schema.get("items") or {}, item) for item in items]
    if kind in ("integer", "number") and isinstance(value, str):
        with suppress(orjson.JSONDecodeError):
            return orjson.loads(value.strip().replace("−", "-").removeprefix("+"))
    return value
