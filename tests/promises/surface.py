"""The public surface, a fact a line. `python -m tests.promises.surface` adds what is new to surface.txt."""

import ast
import importlib
import re
from pathlib import Path

import click

from dropleaf.cli import main
from dropleaf.engine.entity import visibility
from dropleaf.engine.limits import Limits
from dropleaf.engine.secrecy import Seen
from dropleaf.live import wire
from dropleaf.tabletop import load_catalog
from dropleaf.tabletop.core import BUILT_IN, core
from dropleaf.web.app import create_app
from scripts import reference

RECORD = Path(__file__).with_name("surface.txt")
_PROTOCOL = Path(__file__).parents[2] / "docs" / "protocol.md"
# Of dropleaf.testing, which `scripts/reference.py` does not cover.
_TEST_TOOLS_OWN = {"submit", "snapshot", "take_in"}


def _function(name, node):
    """A new optional parameter changes no line, and a new required one does."""
    spec = node.args
    in_order = [each for each in (*spec.posonlyargs, *spec.args) if each.arg not in ("self", "cls")]
    required = in_order[: len(in_order) - len(spec.defaults)]
    required += [each for each, default in zip(spec.kwonlyargs, spec.kw_defaults, strict=True) if default is None]
    yield f"{name}({', '.join(map(ast.unparse, required))}) -> {ast.unparse(node.returns)}"
    for place, each in enumerate(in_order):
        if each not in required:
            yield f"{name} takes {ast.unparse(each)}, in place {place + 1}"
    yield from (f"{name} takes {ast.unparse(each)}" for each in spec.kwonlyargs if each not in required)


def _definition(name, found, node):
    if isinstance(node, ast.FunctionDef):
        yield from _function(name, node)
    elif isinstance(node, ast.ClassDef):
        members = [each for each in node.body if reference.is_public(node, each)]
        members = [each for each in members if not any(mark in found.source(each) for mark in reference.PRIVATE)]
        needed = [each.target.id for each in members if isinstance(each, ast.AnnAssign) and each.value is None]
        yield f"{name} is a class{' that needs ' * bool(needed)}{', '.join(needed)}"
        yield from (f"{name} is a {ast.unparse(base)}" for base in node.bases)
        for member in members:
            yield from _definition(f"{name}.{reference.names_given(member)[0]}", found, member)
    elif isinstance(node, ast.AnnAssign):
        yield f"{name}: {ast.unparse(node.annotation)}"
    elif ast.unparse(node.value).startswith("Literal["):
        yield from (f"{name} can be {each.value!r}" for each in ast.walk(node.value) if isinstance(each, ast.Constant))
    else:
        yield name


def _python(module):
    exported, named = reference.definitions(module)
    for name, found in exported.items():
        yield from _definition(f"{module}.{name}", found, found.node)
    for name, found in named.items():
        yield from _definition(f"{module} hands out {name}", found, found.node)


def _kinds_of(schema):
    """The JSON types and fixed values that a field accepts."""
    for option in schema.get("anyOf", [schema]):
        yield from map(repr, option["enum"]) if "enum" in option else [option.get("type", "object")]


def _shape(name, model):
    schema = model.model_json_schema()
    yield f"{name} needs: {', '.join(schema.get('required', ())) or 'nothing'}"
    for field, shape in schema.get("properties", {}).items():
        yield from (f"{name} has {field}: {kind}" for kind in _kinds_of(shape))


def _plugin(plugin):
    yield f"plugin {plugin.id}"
    for calculator in plugin.calculators.values():
        yield from _shape(f"calculator {calculator.name}", calculator.arguments)
    if plugin not in BUILT_IN and plugin.manifest.layer != "subsystem":
        return
    if plugin is core or plugin not in BUILT_IN:
        yield from _python("dropleaf" if plugin is core else f"dropleaf_plugins.{plugin.id}")
    for hook in plugin.specs.values():
        yield from _function(f"hook {hook.name}", reference.find(hook.spec.__module__, hook.name).node)
    for command in plugin.commands.values():
        if command.who != "server":
            yield from (f"command {command.name} is open to {who}" for who in {"gm", command.who})
            yield from _shape(f"command {command.name}", command.arguments)


def _command_line(name, command):
    yield name
    if isinstance(command, click.Group):
        for key, each in command.commands.items():
            yield from _command_line(f"{name} {key}", each)
    for option in command.params:
        yield from (f"{name} {flag}{' is required' * option.required}" for flag in option.opts)
        yield from [f"{name} reads {option.envvar}"] if option.envvar else ()


def _outside(catalog):
    yield from _command_line("program dropleaf", main)
    yield from (f"limit {name}" for name in Limits.model_fields)
    routes = create_app(None, catalog, "key", Path()).router.routes()
    yield from (f"route {route.method} {route.resource.canonical}" for route in routes if route.method != "HEAD")
    for name, model in vars(wire).items():
        if getattr(model, "__module__", None) == wire.__name__:
            yield from _shape(f"payload {name}", model)
    for name, kind in catalog.kinds.items():
        if kind.__module__.startswith("dropleaf."):
            sent = (fields for seen, fields in visibility(kind).items() if seen in (Seen.EVERYONE, Seen.OWNERS))
            yield from (f"entity {name} has {field}" for fields in sent for field in fields)
    # No code lists these, and tests/web exercises each.
    page = _PROTOCOL.read_text(encoding="utf-8")
    for name, payload in re.findall(r"^\| `(\w+)` \| (?:Client|Server|Both) \| ([^.|]*)", page, re.MULTILINE):
        yield from (f"event {name} has {field}" for field in re.findall(r"`(\w+)\??`", payload))
    codes = re.findall(r"^\| (`.+?`) \|", page.partition("## Errors")[2].partition("\n## ")[0], re.MULTILINE)
    yield from (f"error {code}" for cell in codes for code in re.findall(r"`(\w+)`", cell))


def present():
    catalog = load_catalog()
    lines = {*_outside(catalog), *(line for plugin in catalog.plugins.values() for line in _plugin(plugin))}
    lines |= {line for line in _python("dropleaf.testing") if not any(f".{own}" in line for own in _TEST_TOOLS_OWN)}
    fixtures = vars(importlib.import_module("dropleaf.testing.fixtures"))
    return lines | {f"fixture {name}" for name, each in fixtures.items() if "Fixture" in type(each).__name__}


def recorded():
    return set(RECORD.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in sorted(recorded() | present())), encoding="utf-8")
