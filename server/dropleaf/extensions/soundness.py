"""Mistakes that keep a plugin from loading, in words that say how to mend them."""

import difflib
import inspect
import re
from collections.abc import Iterable, Iterator, Mapping

import orjson
from pydantic import ValidationError

from dropleaf.engine.hooks import Collect, Hook
from dropleaf.engine.model import Json, explain
from dropleaf.extensions.plugin import API_VERSION, Plugin


def clashes(plugin: Plugin, loaded: Mapping[str, Plugin]) -> Iterator[str]:
    if not re.fullmatch(r"[a-z][a-z0-9_.-]{0,79}", plugin.id):
        yield "its id must start with a lower-case letter, and hold only those, digits, dots, dashes and underscores"
    if plugin.manifest.api != API_VERSION:
        yield (
            f"it was written for API version {plugin.manifest.api}, and this server has version {API_VERSION}; "
            "upgrade whichever is older"
        )
    if plugin.id in loaded:
        yield "another plugin has the same id; give one of them another"
    for other in loaded.values():
        for noun, mine, theirs in (
            ("command", plugin.commands, other.commands),
            ("entity kind", plugin.kinds, other.kinds),
            ("hook", plugin.specs, other.specs),
            ("calculator", plugin.calculators, other.calculators),
        ):
            for name in sorted(mine.keys() & theirs.keys()):
                yield f"the {noun} {name} already belongs to {other.id}; give it another name"


def mistakes(plugin: Plugin, loaded: Mapping[str, Plugin], specs: Mapping[str, Hook]) -> Iterator[str]:
    for needed in plugin.manifest.requires:
        if needed not in loaded:
            yield f"it requires {needed}, which is not installed or did not load{_nearest(needed, loaded)}"
    needs = requirements(plugin.id, loaded)
    if plugin.id in needs:
        ring = sorted(other for other in needs if plugin.id in requirements(other, loaded))
        yield f"it requires itself, in a circle of {', '.join(ring)}; take one of them out of a `requires`"
    for one in sorted({plugin.id, *needs} & loaded.keys()):
        for other in sorted({plugin.id, *needs} & set(loaded[one].manifest.conflicts)):
            yield f"it can never be on, since {one} conflicts with {other}; take one out of `requires` or `conflicts`"
    for ruleset in plugin.manifest.rulesets:
        titled = (key for key, other in loaded.items() if other.manifest.title.lower() == ruleset.lower())
        if ruleset not in loaded and (nearest := _nearest(next(titled, ruleset), loaded)):
            yield f"there is no ruleset called {ruleset}{nearest}"
    # The built-in tables are read when first used, which keeps the start quick; their tests read them all.
    for table in plugin.tables.values() if plugin.manifest.layer == "house" else ():
        try:
            _ = table.rows
        except (OSError, ValueError, TypeError) as error:
            problem = explain(error) if isinstance(error, ValidationError) else error
            yield f"its table {table.path.name} cannot be read: {problem}"
    for table_id, rows in plugin.table_changes.items():
        yield from _bad_changes(table_id, rows, loaded)
    for name in plugin.unregistered:
        if name in specs and name not in plugin.hooks:
            yield f"{name} would never be called; put @plugin.hook above it"
    for name, function in plugin.hooks.items():
        if name not in specs:
            yield f"there is no hook called {name}{_nearest(name, specs)}"
            continue
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            yield f"{name} is async, and hooks must be plain functions; take out `async`"
        if inspect.isgeneratorfunction(function) and not isinstance(specs[name], Collect):
            yield f"{name} has a `yield`, which only a collect hook can have; use `return`"
        for parameter in inspect.signature(function).parameters.values():
            if parameter.name not in specs[name].parameters or parameter.kind is not parameter.POSITIONAL_OR_KEYWORD:
                yield f"{name} takes the plain parameters {', '.join(specs[name].parameters)}, not {parameter}"


def _bad_changes(table_id: str, rows: Mapping[str, Json], loaded: Mapping[str, Plugin]) -> Iterator[str]:
    tables = {key: table for plugin in loaded.values() for key, table in plugin.tables.items()}
    if (table := tables.get(table_id)) is None:
        yield f"there is no table called {table_id}{_nearest(table_id, tables)}"
        return
    for key, fields in rows.items():
        try:
            table.with_changes([orjson.dumps({key: fields})])
        except ValidationError as error:
            hint = "" if key in table.rows else _nearest(key, table.rows)
            yield f"its row {key} of {table_id} does not fit: {explain(error)}{hint}"
        except (OSError, ValueError, TypeError) as error:
            yield f"its row {key} of {table_id} cannot be read: {error}"


def _nearest(name: str, known: Iterable[str]) -> str:
    found = difflib.get_close_matches(name, known, n=1, cutoff=0.75)
    return f"; did you mean {found[0]}?" if found else ""


def requirements(plugin_id: str, loaded: Mapping[str, Plugin]) -> set[str]:
    """All that a plugin requires, directly or not."""
    found: set[str] = set()
    waiting = [plugin_id]
    while waiting:
        if plugin := loaded.get(waiting.pop()):
            waiting += set(plugin.manifest.requires) - found
            found.update(plugin.manifest.requires)
    return found
