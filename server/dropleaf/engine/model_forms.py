"""A form for a model, and the way back. Lists and fractions are typed as text, and anything deeper as JSON."""

import unicodedata
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import orjson

from dropleaf.engine.model import Json, Model
from dropleaf.engine.widgets import Choice, FormField, Number, Option, Text, Toggle

M = TypeVar("M", bound=Model)

_SCALARS = ("integer", "number", "string")
_TRUTH = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0", ""), False)


def schemas_of(model: type[Model]) -> dict[str, Json]:
    """Each field's JSON Schema, with `optional` in place of a union with null."""
    return _schemas(model)


@cache
def _schemas(model: type[Model]) -> dict[str, Json]:
    schemas = {}
    for name, schema in model.model_json_schema()["properties"].items():
        options = [option for option in schema.get("anyOf", [schema]) if option.get("type") != "null"]
        plain = options[0] if len(options) == 1 else {}
        schemas[name] = schema | plain | {"optional": len(options) < len(schema.get("anyOf", ()))}
    return schemas


def fields_of(values: Model, prefix: str = "", *, leave_out: Collection[str] = ()) -> list[FormField]:
    """Filled in with these values."""
    stored = values.model_dump(mode="json")
    schemas = {name: schema for name, schema in schemas_of(type(values)).items() if name not in leave_out}
    return [_field(prefix, name, schema, stored[name]) for name, schema in schemas.items()]


def as_text(schema: Json, value: Any) -> str:
    """What `read_model` reads back as this value."""
    if value is None or (isinstance(value, str) and schema.get("type") == "string"):
        return value or ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if _is_plain_list(schema) and not any("," in str(item) or str(item).startswith("[") for item in value):
        return ", ".join(map(str, value))
    return orjson.dumps(value).decode()


def _is_plain_list(schema: Json) -> bool:
    return schema.get("type") == "array" and (schema.get("items") or {}).get("type") in _SCALARS


def _field(prefix: str, name: str, schema: Json, value: Any) -> FormField:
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
    if _is_plain_list(schema):
        common["hint"] = common["hint"] or "Separated by commas."
        return Text(**common, value=as_text(schema, value), max_length=5000)
    if kind in _SCALARS:
        return Text(**common, value=as_text(schema, value), max_length=schema.get("maxLength", 1000))
    common["hint"] = common["hint"] or "As JSON."
    return Text(**common, value=as_text(schema, value), multiline=True, max_length=20_000, advanced=True)


def read_model(before: M, values: Json) -> M:
    """The model with these values in place of its own. It raises `ValidationError`."""
    return read_new(type(before), values, before.model_dump(mode="json"))


def read_new(model: type[M], values: Json, base: Json) -> M:
    schemas = schemas_of(model)
    typed = {name: _read(schemas.get(name, {}), value) for name, value in values.items()}
    return model.model_validate_json(orjson.dumps(base | typed))


def _read(schema: Json, value: Any) -> Any:
    kind = schema.get("type")
    if isinstance(value, list) and _is_plain_list(schema):
        return [_read(schema["items"], item) for item in value]
    if not isinstance(value, str):
        return value
    if not (text := value.strip()) and schema.get("optional"):
        return None
    if _is_plain_list(schema) and not text.startswith("["):
        return _read(schema, [item.strip() for item in text.split(",") if item.strip()])
    if kind == "boolean":
        return _TRUTH.get(text.lower(), value)
    if kind == "string":
        return next((each for each in schema.get("enum", ()) if loosely(each) == loosely(text)), value)
    with suppress(orjson.JSONDecodeError):
        number = orjson.loads(text.replace("−", "-").removeprefix("+") if kind in _SCALARS else text)
        return int(number) if kind == "integer" and isinstance(number, float) and number.is_integer() else number
    return value


def loosely(name: str) -> str:
    """The same for names that differ only in case, and in how their words are parted."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").replace("’", "'").split())
