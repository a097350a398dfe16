"""Writes docs/reference.md from the code. With --check, it fails if that page is out of date."""

import ast
import importlib
import inspect
import sys
from collections.abc import Iterator
from pathlib import Path

import dropleaf
from dropleaf.engine.hooks import Hook
from dropleaf.engine.registry import Command
from dropleaf.extensions.plugin import Plugin
from dropleaf.tabletop import load_catalog
from dropleaf.tabletop.core import core

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"
INTRODUCTION = """# Plugin reference

The public surface for plugins: the names to import, the hooks, and the subsystems' commands. What is not listed here
or in [the protocol](protocol.md) may change, including all Python under `dropleaf_rules`.
[Writing a plugin](plugins.md) explains how the parts fit. `scripts/reference.py` writes this page from the code.

Every hook's first parameter is `ctx`, which is left out below. A `?` marks an optional argument.
"""


def hook_row(hook: Hook) -> str:
    # From the source, which has the names of aliases such as Widget where the function has only what they stand for.
    definition = ast.parse(inspect.getsource(hook.spec)).body[0]
    returns = ast.unparse(definition.returns).removesuffix(" | None")
    text = f"{hook.name}({', '.join(map(ast.unparse, definition.args.args[1:]))})"
    text += "" if returns == "None" else f" -> {returns}"
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in (f"`{text}`", " ".join(hook.__doc__.split()))) + " |"


def command_row(command: Command) -> str:
    fields = command.arguments.model_fields
    arguments = ", ".join(f"`{name}{'' if field.is_required() else '?'}`" for name, field in fields.items())
    return f"| `{command.name}` | {command.label} | {'GM' if command.who == 'gm' else 'Owner'} | {arguments} |"


def section(plugin: Plugin) -> Iterator[str]:
    is_core = plugin.manifest.layer == "core"
    module = dropleaf if is_core else importlib.import_module(f"dropleaf_plugins.{plugin.id}")
    yield f"\n## {plugin.manifest.title}\n\n{plugin.manifest.description}\n"
    yield f"From `{module.__name__}`: {', '.join(f'`{name}`' for name in module.__all__)}.\n"
    yield "| Hook | Meaning |\n|---|---|"
    yield from (hook_row(hook) for _, hook in sorted(plugin.specs.items()))
    if not is_core:
        yield "\n| Command | Does | Who | Arguments |\n|---|---|---|---|"
        yield from (command_row(command) for _, command in sorted(plugin.commands.items()))


def main() -> None:
    plugins = [
        plugin for plugin in load_catalog().plugins.values() if plugin is core or plugin.manifest.layer == "subsystem"
    ]
    text = "\n".join([INTRODUCTION.rstrip(), *(line for plugin in plugins for line in section(plugin))]) + "\n"
    if "--check" not in sys.argv:
        PAGE.write_text(text, encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != text:
        sys.exit("docs/reference.md is out of date. Run scripts/reference.py.")


if __name__ == "__main__":
    main()
