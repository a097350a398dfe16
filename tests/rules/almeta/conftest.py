import json
from functools import cached_property

import pytest

from dropleaf.testing import PlayTable


class Game:
    """Ada plays the swordsman: OCV 7, DCV 6, Sword EL 6, 26 body and 14 life points, chain. The bandit has DCV 3."""

    def __init__(self, ruleset="almeta", *switches, seed=0):
        self.table = PlayTable(ruleset, seed=seed)
        self.gm, self.ada = self.table.gm, self.table.join("Ada")
        self.switch(*switches)

    @cached_property
    def hero(self):
        return self.table.sample(owner=self.ada, name="Corin")

    @cached_property
    def foe(self):
        return self.table.sample("bandit")

    def switch(self, *names, on=True):
        for name in names:
            self.gm.do("plugin.enable" if on else "plugin.disable", plugin=f"almeta.{name}")

    def script(self, *faces):
        self.table.script(*faces)

    def value(self, label, character=None):
        widget = self.gm.widget(character or self.hero, label)
        return widget["breakdown"]["total"] if "breakdown" in widget else widget.get("text", widget.get("value"))

    def lines(self, ability, character=None, seat=None):
        """The lines of a check, by label."""
        shown = (seat or self.gm).preview("check.roll", character=character or self.hero, ability=ability)
        return {line["label"]: line["amount"] for line in shown[0]["breakdown"]["modifiers"]}

    def attack_lines(self, weapon=None, target=None):
        shown = self.ada.preview("combat.attack", attacker=self.hero, target=target or self.foe, weapon=weapon)
        return {line["label"]: line["amount"] for line in shown[0]["breakdown"]["modifiers"]}

    def grant(self, talent, *faces, rating=0, liability=False, chosen=None):
        hero = self.hero
        self.script(*faces)
        self.gm.do("almeta.grant_talent", character=hero, talent=talent, rating=rating, liability=liability)
        if chosen:
            key = f"{'liability' if liability else 'talent'}:{talent}"
            self.ada.do("almeta.settle_talent", character=hero, gift=key, chosen=chosen)

    def train(self, **els):
        for skill, el in els.items():
            self.gm.do("almeta.set_skill", character=self.hero, skill=skill, value=el)

    def arm(self, *wares):
        for ware in wares:
            self.gm.do("item.add", character=self.hero, ware=ware, equipped=True)

    def levels(self, name):
        """EL, used, maximum and goods."""
        return next(row[1:] for row in self.ada.widget(self.hero, "Skill levels")["rows"] if row[0] == name)

    def advance(self, name):
        rows = self.ada.preview("experience.browse", character=self.hero, search=name)[-1]["rows"]
        return rows[0]["title"], int(rows[0]["widgets"][0]["text"])

    def wait(self, seconds):
        self.gm.do("clock.advance", seconds=seconds)

    def said(self):
        return " | ".join(line["text"] for line in self.ada.card["lines"])

    def export(self, character):
        return json.loads(self.gm.do("character.export", character=character)["text"])

    def bring_in(self, file):
        return self.gm.make("character.import", file=json.dumps(file))


@pytest.fixture
def new_game():
    return Game


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def gifted():
    return Game("almeta", "natural_talents")
