import pytest

from dropleaf import Character
from dropleaf.testing import PlayTable
from dropleaf_plugins.wealth import account_of
from dropleaf_rules.mystic.character import person_of


class Life:
    """A table with Ada and her ready-made fencer: Prowess 25, Intuition 18, Hardiness 20 and Wealth 26."""

    def __init__(self, seed=0, plugins=()):
        self.table = PlayTable("mystic", seed=seed, plugins=plugins)
        self.gm, self.ada = self.table.gm, self.table.join("Ada")
        self.script = self.table.script
        self._hero = None

    @property
    def hero(self):
        self._hero = self._hero or self.table.sample("fencer", owner=self.ada)
        return self._hero

    def switch(self, plugin, on):
        self.gm.do("plugin.enable" if on else "plugin.disable", plugin=plugin)

    def give(self, *traits, to=None):
        for trait in traits:
            self.gm.do("trait.add", character=to or self.hero, trait=trait, override=True)

    def become(self, race, height=68):
        self.gm.do("mystic.set_body", character=self.hero, race=race, height=height)

    def skip(self, amount, unit):
        self.gm.do("clock.advance", amount=amount, unit=unit, unattended=True)

    def read(self, reader, character=None):
        character = character or self.hero
        ctx = self.table.look()
        return reader(ctx, ctx.get(Character, character))

    def person(self, character=None):
        return self.read(person_of, character)

    def balance(self, character=None):
        return self.read(account_of, character).balance

    def shown(self, label, character=None):
        character = character or self.hero
        widget = self.gm.widget(character, label)
        return widget["breakdown"]["total"] if "breakdown" in widget else widget.get("text", widget.get("value"))

    def chance(self, ability):
        return self.ada.preview("check.roll", character=self.hero, ability=ability)[0]["breakdown"]["total"]

    def roll(self, ability, *faces, **args):
        hero = self.hero
        self.script(*faces)
        self.ada.do("check.roll", character=hero, ability=ability, **args)
        return self.ada.card["lines"][-1].get("verdict")

    def begin(self, player=None):
        return Draft(self, player or self.ada)


class Draft:
    """A character in the builder, with 169 points rolled."""

    def __init__(self, life, player):
        self.life, self.player = life, player
        self.id = player.make("character.create")
        self.roll("points", 3, 7, 9)

    def choose(self, **choices):
        for key, value in choices.items():
            self.player.do("creation.choose", character=self.id, key=key, value=value)

    def take(self, basket, **counts):
        for offer, count in counts.items():
            self.player.do("creation.take", character=self.id, key=basket, offer=offer, value=count)

    def roll(self, key, *faces):
        self.life.script(*faces)
        self.player.do("creation.roll", character=self.id, key=key)

    def roll_step(self, step, *faces):
        self.life.script(*faces)
        self.player.do("creation.roll_step", character=self.id, step=step)

    def left(self, label="Construction points"):
        return self.player.widget(self.id, label)["breakdown"]["total"]

    def rows(self, step):
        widgets = self.player.entities[self.id]["sheet"][f"step:{step}"]["widgets"]
        return {row["id"]: row for widget in widgets for row in widget.get("rows", ())}

    def finish(self):
        """Dice that are still due come up as a plain life: an only child, one parent living, $50 a possession."""
        plain = {"handedness": [50], "legitimacy": [1], "raised_by": [1], "sibling_count": [1], "mother": [1]}
        plain |= {"father": [99], "childhood": [30], "schooling": [50], "history": [28, 28], "interest": [5]}
        for step in ("body", "youth", "life", "work"):
            while key := self._due(step):
                faces = plain.get(key, [87])
                self.roll(key, *faces[: 1 + self._ageless()])
        self.player.do("creation.finish", character=self.id)
        if self.player is not self.life.gm:
            self.life.gm.do("character.approve", character=self.id)
        return self.id

    def _ageless(self):
        return "step:traits" in self.player.entities[self.id]["sheet"] and "ageless" in self.rows("traits")

    def _due(self, step):
        rows = self.rows(step) if f"step:{step}" in self.player.entities[self.id]["sheet"] else {}
        return next(
            (key for key, row in rows.items() if any(w.get("style") == "primary" for w in row["widgets"])), None
        )


@pytest.fixture
def life():
    return Life()


@pytest.fixture
def new_life():
    return Life
