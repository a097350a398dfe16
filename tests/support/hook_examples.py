"""The reference's examples, on one or two at a time, at a table of Pocket with every subsystem on."""

import importlib
from functools import cached_property, wraps
from pathlib import Path

import orjson

from dropleaf import Character, Plugin
from dropleaf.testing import PlayTable
from plugins.examples import pocket

FILES = sorted((Path(__file__).parents[2] / "docs" / "hooks").glob("*.py"))
# By the file's name, which is that of the plugin that declares the hooks.
EXAMPLES = {path.stem: importlib.import_module(f"docs.hooks.{path.stem}").plugin.hooks for path in FILES}


# One plugin holds them all, each behind a gate: a plugin for each would make every table slow to lay.
GATED = Plugin(
    "examples",
    title="Examples",
    description="Every hook.",
    default_on=True,
    requires=[name for name in EXAMPLES if name != "tabletop"],
)
_calls = {}  # Of each example whose gate is open.


def _gated(example):
    @wraps(example)
    def gate(*args):
        if example.__name__ not in _calls:
            return None
        _calls[example.__name__] += 1
        return example(*args)

    return gate


for hooks in EXAMPLES.values():
    for example in hooks.values():
        GATED.hook(_gated(example))


class Play:
    """The hero is Pocket's Knight (Body 4, Wits 2, 12 hits), and the foe its Goblin (2, 3, 6 hits)."""

    def __init__(self, hook):
        self.hook = hook

    def __call__(self, *needed, ruleset="pocket"):
        """Lays the table, with the example on trial and those others that the scene needs."""
        _calls.clear()
        _calls.update(dict.fromkeys((*needed, self.hook), 0))
        self.table = PlayTable(ruleset, plugins=[*pocket.plugins, GATED])
        self.gm, self.player = self.table.gm, self.table.join("Ann")
        self.do, self.script, self.advance = self.gm.do, self.table.script, self.table.advance
        return self

    @property
    def ran(self):
        return bool(_calls.get(self.hook))

    @cached_property
    def hero(self):
        return self.table.sample("knight", owner=self.player)

    @cached_property
    def foe(self):
        return self.table.sample("goblin")

    @cached_property
    def scene(self):
        scene = self.gm.make("scene.create", name="Cliff", columns=20, rows=10)
        self.do("scene.show", scene=scene)
        return scene

    def place(self, character, x=1.5):
        return self.gm.make("token.create", scene=self.scene, character=character, x=x, y=1.5)

    def give(self, ware="sling", **more):
        return self.gm.make("item.add", character=self.hero, ware=ware, **more)

    def fight(self, *faces):
        """The Goblin is the quicker."""
        fighters = [self.hero, self.foe]
        self.script(*faces)
        self.do("combat.start", characters=fighters)

    def attack(self, *faces, **more):
        self.script(*faces)
        self.player.do("combat.attack", attacker=self.hero, target=self.foe, **more)

    def wound(self, *faces):
        """The hero hits, and the foe does not dodge."""
        self.attack(1, *faces)
        self.gm.answer(defence="none")

    def harm(self, amount, character=None, **more):
        self.do("combat.harm", character=character or self.hero, damage=str(amount), **more)

    def check(self, ability, *faces):
        self.script(*faces)
        self.player.do("check.roll", character=self.hero, ability=ability)
        return self.player.card["lines"][-1]

    def chance(self, **more):
        return self.player.preview("combat.attack", attacker=self.hero, target=self.foe, **more)[0]["breakdown"][
            "total"
        ]

    def hits(self, character=None):
        return self.gm.widget(character or self.hero, "Hits")["value"]

    def true(self, read, character=None):
        """What `read(ctx, character)` finds in the true state."""
        character = character or self.hero
        ctx = self.table.look()
        return read(ctx, ctx.get(Character, character))

    def shown(self, entity):
        return orjson.dumps(self.gm.entities[entity]).decode()

    @property
    def log(self):
        return orjson.dumps(list(self.gm.messages.values())).decode()
