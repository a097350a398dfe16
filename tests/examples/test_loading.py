import ast
import importlib
import sys
from pathlib import Path

import pytest

from dropleaf.tabletop import load_catalog

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "plugins" / "examples"
FILES = [*sorted(EXAMPLES.rglob("*.py")), *sorted((ROOT / "docs" / "hooks").glob("*.py"))]


def test_the_folder_loads_as_a_plugin_dir():
    catalog = load_catalog(EXAMPLES)
    assert catalog.failures == []
    assert {"head_shots", "fine_blades", "luck", "tax", "fear", "fear.mystic"} <= catalog.plugins.keys()
    assert "pocket" in [book.id for book in catalog.rulesets]


def is_public(module, name):
    package, *inner = module.split(".")
    if package in sys.stdlib_module_names or package == "pydantic":
        return True
    if (package, len(inner)) in (("dropleaf", 0), ("dropleaf_plugins", 1)):
        return name is None or name in importlib.import_module(module).__all__
    return module == "dropleaf_plugins"


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_an_example_uses_only_the_public_api(path):
    used = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            used += [(alias.name, None) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            used += [(node.module, alias.name) for alias in node.names]
        elif isinstance(node, ast.Attribute):
            assert node.attr != "run" and not node.attr.startswith("_")
    assert [each for each in used if not is_public(*each)] == []
