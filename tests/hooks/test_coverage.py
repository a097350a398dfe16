"""Every hook has a docstring, an example in docs/hooks, and a scene here that plays that example."""

import importlib
from pathlib import Path

from dropleaf.tabletop import load_catalog
from tests.support.hook_examples import EXAMPLES

HOOKS = {name: (key, hook) for key, plugin in load_catalog().plugins.items() for name, hook in plugin.specs.items()}
# A ruleset's own hooks are private to it.
PUBLIC = {
    name: (key, hook) for name, (key, hook) in HOOKS.items() if not hook.spec.__module__.startswith("dropleaf_rules")
}
SCENES = {
    name.removeprefix("test_")
    for path in sorted(Path(__file__).parent.glob("test_*_hooks.py"))
    for name in dir(importlib.import_module(f"tests.hooks.{path.stem}"))
    if name.startswith("test_")
}


def test_every_hook_has_a_docstring():
    assert [name for name, (_, hook) in HOOKS.items() if not hook.__doc__] == []


def test_every_hook_has_an_example():
    assert [
        f"docs/hooks/{key}.py: {name}" for name, (key, _) in PUBLIC.items() if name not in EXAMPLES.get(key, ())
    ] == []


def test_every_hook_has_a_test():
    assert PUBLIC.keys() == SCENES
