"""JSON Merge Patch (RFC 7396). Nothing here changes its arguments, so entities can share their parts."""

from collections.abc import Iterator
from typing import Any

from dropleaf.engine.model import Json


def difference(before: Json | None, after: Json | None) -> Json | None:
    """The patch that turns `before` into `after`; None deletes."""
    if before is None or after is None:
        return after
    patch: Json = {} if before.keys() == after.keys() else dict.fromkeys(before.keys() - after.keys())
    for key, value in after.items():
        if value is (old := before.get(key)):
            continue
        if type(value) is dict and type(old) is dict:
            if inner := difference(old, value):
                patch[key] = inner
        elif value != old or (type(value) is bool) != (type(old) is bool):
            patch[key] = value
    return patch


def patched(target: Json | None, patch: Json | None) -> Json | None:
    if patch is None:
        return None
    result = dict(target or {})
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, dict):
            old = result.get(key)
            result[key] = patched(old if isinstance(old, dict) else None, value)
        else:
            result[key] = value
    return result


def without_nulls(value: Json) -> Json:
    """In a patch null means "remove", so an entity cannot hold one."""
    return {key: without_nulls(v) if type(v) is dict else v for key, v in value.items() if v is not None}


def strings_in(value: Any) -> Iterator[str]:
    """Keys too, since a collection is often a map by id."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from strings_in(inner)
