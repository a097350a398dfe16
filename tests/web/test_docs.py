"""The reference pages cannot drift from the code."""

import re
from pathlib import Path

import click
import pytest

from dropleaf.cli import main
from dropleaf.engine.limits import Limits
from dropleaf.extensions.catalog import Catalog
from dropleaf.tabletop.core import BUILT_IN
from dropleaf.web.app import create_app

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def rows(name, first_cell):
    """The other cells of each table row whose first cell is code that matches."""
    found = re.findall(rf"^\| `({first_cell})` \|(.*)\|$", page(name), re.MULTILINE)
    return {key: [cell.strip() for cell in rest.split("|")] for key, rest in found}


def test_every_tabletop_command_is_listed_with_its_role_and_arguments():
    listed = {
        name: (who == "GM", set(re.findall(r"`(.+?)`", arguments)))
        for name, (who, arguments, _) in rows("protocol", r"[a-z_]+\.[a-z_]+").items()
    }
    commands = [command for plugin in BUILT_IN for command in plugin.commands.values() if command.who != "server"]
    assert listed == {
        command.name: (
            command.who == "gm",
            {name if field.is_required() else f"{name}?" for name, field in command.arguments.model_fields.items()},
        )
        for command in commands
    }


async def test_every_route_is_listed():
    routes = create_app(None, Catalog(BUILT_IN), "key", Path()).router.routes()
    served = {f"{route.method} {route.resource.canonical}" for route in routes if route.method != "HEAD"}
    assert rows("protocol", "[A-Z]+ /.*?").keys() == {route for route in served if "socket.io" not in route}


def test_every_command_of_the_program_is_listed():
    for name, command in main.commands.items():
        for sub in command.commands if isinstance(command, click.Group) else [""]:
            assert f"| `dropleaf {name} {sub}".rstrip() in page("protocol")


def test_every_flag_and_limit_is_listed():
    assert rows("hosting", "--[a-z-]+").keys() == {option.opts[0] for option in main.commands["serve"].params}
    listed = {name: int(cells[0].replace(",", "")) for name, cells in rows("hosting", "(?!dropleaf_)[a-z_]+").items()}
    assert listed == Limits().to_json()


@pytest.mark.parametrize("name", ["architecture", "protocol", "hosting", "guarantees"])
def test_every_file_and_function_that_a_page_names_exists(name):
    links = re.findall(r"(?:`(\w+)`\s+in\s+)?\[[^\]]+\]\(([^)#]+)", page(name))
    assert links
    for function, path in links:
        text = (DOCS / path).read_text(encoding="utf-8")
        assert not function or re.search(rf"(def|class) {function}\b", text), (function, path)
