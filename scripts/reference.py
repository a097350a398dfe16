"""Writes docs/reference/ from the code and docs/hooks/. With --check, it fails if a page is out of date."""

import ast
import importlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dropleaf.engine.hooks import Hook
from dropleaf.engine.registry import Command
from dropleaf.extensions.plugin import Plugin
from dropleaf.tabletop import load_catalog
from dropleaf.tabletop.core import core

DOCS = Path(__file__).parent.parent / "docs"
# What marks a member as no part of the API, in its docstring or comment.
PRIVATE = ("The tabletop's own", "The engine's own")
# Signatures name these, and a plugin only ever passes them on.
OPAQUE = {"Collect", "Continuation", "Decide", "Hook", "React", "Run", "Sample", "Manifest"}
CONSTRUCTED = {"Plugin", "RuleTable"}


@dataclass(frozen=True)
class Definition:
    module: str
    node: ast.stmt
    lines: list[str]  # Of its whole file.

    def source(self, node: ast.stmt) -> str:
        """Whole lines, so that a field keeps its comments."""
        start = node.lineno - 1
        while isinstance(node, ast.AnnAssign) and self.lines[start - 1].lstrip().startswith("#"):
            start -= 1
        return "\n".join(self.lines[start : node.end_lineno])


@cache
def parsed(path: str) -> tuple[list[ast.stmt], list[str]]:
    text = Path(path).read_text(encoding="utf-8")
    return ast.parse(text).body, text.splitlines()


def find(module: str, name: str) -> Definition | None:
    """Follows imports to where a name is defined, if that is in Dropleaf."""
    body, lines = parsed(importlib.import_module(module).__file__)
    for node in body:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("dropleaf"):
            for alias in node.names:
                if (alias.asname or alias.name) == name:
                    return find(node.module, alias.name)
        elif name in names_given(node) and "TypeVar(" not in lines[node.lineno - 1]:
            return Definition(module, node, lines)
    return None


def names_given(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.ClassDef | ast.FunctionDef):
        return [node.name]
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
    return [each.id for each in ast.walk(target) if isinstance(each, ast.Name)] if target else []


def stub(found: Definition, node: ast.stmt) -> str:
    """A definition as it is written, without the bodies of its functions."""
    if not isinstance(node, ast.ClassDef | ast.FunctionDef):
        return found.source(node)
    marks = [ast.unparse(each).partition("(")[0].removeprefix("cached_") for each in node.decorator_list]
    head = [f"{' ' * node.col_offset}@{mark}" for mark in marks if mark in ("dataclass", "property", "classmethod")]
    written = found.lines[node.lineno - 1 : node.body[0].lineno - 1]
    head += [line for line in written if line.strip() and not line.lstrip().startswith(("#", "@"))]
    body = [found.source(node.body[0])] if ast.get_docstring(node) else []
    if isinstance(node, ast.ClassDef):
        members = [stub(found, each) for each in node.body if is_public(node, each)]
        body += [member for member in members if not any(mark in member for mark in PRIVATE)]
    return "\n".join(head + body) + ("" if body else " ...")


def is_public(owner: ast.ClassDef, member: ast.stmt) -> bool:
    name = next(iter(names_given(member)), "_")
    if name in ("derive", "parts"):  # Only the engine calls these, so they are shown where they are declared.
        return owner.name == "Entity"
    return owner.name in CONSTRUCTED if name == "__init__" else not name.startswith("_") and name != "model_config"


def definitions(module: str) -> tuple[dict[str, Definition], dict[str, Definition]]:
    """What a module exports, and the other types that those name."""
    names = [name for name in importlib.import_module(module).__all__ if name != "plugin"]
    exported = {name: found for name in names if (found := find(module, name))}
    named: dict[str, Definition] = {}
    waiting = list(exported.values())
    while waiting:
        found = waiting.pop()
        tree = ast.parse(stub(found, found.node))
        for name in {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - {*exported, *named, *OPAQUE}:
            other = find(found.module, name) if name[0].isupper() and not name.isupper() else None
            if other and other.module.startswith(f"{module}."):
                named[name] = other
                waiting.append(other)
    return exported, dict(sorted(named.items()))


def block(stubs: list[str]) -> str:
    return "```pyi\n" + "\n\n".join(dict.fromkeys(stubs)) + "\n```"


def hook_entry(hook: Hook, examples: Path) -> str:
    # From the source, which has the names of aliases such as Widget where the function has only what they stand for.
    spec = find(hook.spec.__module__, hook.name).node
    signature = f"{hook.name}({', '.join(map(ast.unparse, spec.args.args))}) -> {ast.unparse(spec.returns)}"
    body, lines = parsed(str(examples))
    if (example := next((node for node in body if hook.name in names_given(node)), None)) is None:
        sys.exit(f"{hook.name} needs an example in docs/hooks/{examples.name}.")
    found, used = Definition("", example, lines), {node.id for node in ast.walk(example) if isinstance(node, ast.Name)}
    constants = [found.source(node) + "\n\n\n" for node in body if {*names_given(node)} & used - {"plugin"}]
    code = f"{''.join(constants)}@plugin.hook\n{found.source(example)}"
    return f"### {hook.name}\n\n`{signature}`\n\n{' '.join(hook.__doc__.split())}\n\n```python\n{code}\n```"


def command_row(command: Command) -> str:
    fields = command.arguments.model_fields
    arguments = ", ".join(f"`{name}{'' if field.is_required() else '?'}`" for name, field in fields.items())
    return f"| `{command.name}` | {command.label} | {'GM' if command.who == 'gm' else 'Owner'} | {arguments} |"


def page(plugin: Plugin) -> Iterator[str]:
    module = "dropleaf" if plugin is core else f"dropleaf_plugins.{plugin.id}"
    yield f"# {plugin.manifest.title}\n\n{plugin.manifest.description}"
    yield (
        f"Import from `{module}`{'' if plugin is core else f', and list `{plugin.id}` in `requires`'}. "
        f"The examples are from [one file](../hooks/{plugin.id}.py), which has their imports. "
        "[Other pages](../reference.md)."
    )
    yield "## Hooks"
    yield from (hook_entry(hook, DOCS / "hooks" / f"{plugin.id}.py") for _, hook in sorted(plugin.specs.items()))
    exported, named = definitions(module)
    for title, kind in (
        ("Classes", ast.ClassDef),
        ("Functions", ast.FunctionDef),
        ("Other names", ast.Assign | ast.AnnAssign),
    ):
        if stubs := [stub(found, found.node) for found in exported.values() if isinstance(found.node, kind)]:
            yield f"## {title}\n\n{block(stubs)}"
    if named:
        yield "## Types that these use\n\nThey cannot be imported."
        yield block([stub(found, found.node) for found in named.values()])
    if plugin is not core:
        rows = "\n".join(command_row(command) for _, command in sorted(plugin.commands.items()))
        yield f"## Commands\n\n| Command | Does | Who | Arguments |\n|---|---|---|---|\n{rows}"


def main() -> None:
    for plugin in load_catalog().plugins.values():
        if plugin is core or plugin.manifest.layer == "subsystem":
            path, text = DOCS / "reference" / f"{plugin.id}.md", "\n\n".join(page(plugin)) + "\n"
            if "--check" not in sys.argv:
                path.write_text(text, encoding="utf-8")
            elif not path.exists() or path.read_text(encoding="utf-8") != text:
                sys.exit(f"docs/reference/{path.name} is out of date. Run scripts/reference.py.")


if __name__ == "__main__":
    main()
