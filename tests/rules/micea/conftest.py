import json
from functools import cached_property

import pytest

from dropleaf.testing import PlayTable
from dropleaf_plugins.inventory import Item


class Game:
    """Ada plays the duellist: Rapier 15, Shield 14, 23 hit points, 4d6. The bandit has Shortsword 11, 18 and 3d6."""

    def __init__(self):
        self.table = PlayTable("micea")
        self.gm, self.ada = self.table.gm, self.table.join("Ada")

    @cached_property
    def hero(self):
        return self.table.sample(owner=self.ada, name="Tansy")

    @cached_property
    def foe(self):
        return self.table.sample("bandit")

    def start_fight(self):
        self.gm.do("combat.start", characters=[self.hero, self.foe])

    def script(self, *faces):
        self.table.script(*faces)

    def strike(self, *faces, weapon=None, **more):
        self.script(*faces)
        self.ada.do("combat.attack", attacker=self.hero, target=self.foe, weapon=weapon, **more)

    def be_struck(self, *faces, **more):
        self.script(*faces)
        self.gm.do("combat.attack", attacker=self.foe, target=self.hero, override=True, **more)

    def answer(self, *faces, **values):
        self.script(*faces)
        self.gm.answer(**values)

    def defences(self):
        options = self.gm.prompts[0]["fields"][0]["options"]
        return {option["value"]: option["breakdown"]["total"] for option in options if "breakdown" in option}

    def value(self, character, label):
        widget = self.gm.widget(character, label)
        return widget["breakdown"]["total"] if "breakdown" in widget else widget.get("text", widget.get("value"))

    def hp(self, character):
        return self.value(character, "Hit points")

    def tags(self, character):
        return {tag["text"] for tag in self.gm.entities[character]["status"] if tag["type"] == "tag"}

    def item(self, character, ware):
        return next((item for item in self.table.look().all(Item, of=character) if item.ware == ware), None)

    def row(self, character, ware):
        """The texts on an item's line of the sheet."""
        rows = self.gm.entities[character]["sheet"]["gear"]["widgets"][0]["rows"]
        row = next(row for row in rows if row["id"] == self.item(character, ware).id)
        return {widget["text"] for widget in row["widgets"] if "text" in widget}

    def arm(self, character, *wares):
        """Takes off all that it has, and gives it these, in hand or worn."""
        for item in self.table.look().all(Item, of=character):
            self.gm.do("item.drop", item=item.id)
        return [self.gm.make("item.add", character=character, ware=ware, equipped=True) for ware in wares]

    def set(self, character, group, **scores):
        for key, value in scores.items():
            self.gm.do("micea.set_score", character=character, group=group, key=key, value=value)

    def give(self, character, trait, times=1):
        for _ in range(times):
            self.gm.do("trait.add", character=character, trait=trait, override=True)

    def press(self, character, label, *faces, **values):
        """Presses one of the actions that Ada is offered."""
        button = next(each for each in self.ada.entities[character]["actions"] if each["label"] == label)
        self.script(*faces)
        self.ada.do(button["command"], **button["args"], **values)

    def next_round(self):
        title = self.gm.entities["panels"]["sections"]["turns"]["title"]
        while self.gm.entities["panels"]["sections"]["turns"]["title"] == title:
            self.gm.do("combat.next")

    def wait(self, seconds):
        self.gm.do("clock.advance", seconds=seconds)

    def said(self):
        return " | ".join(line["text"] for line in self.ada.card["lines"])

    def export(self, character):
        return json.loads(self.gm.do("character.export", character=character)["text"])


@pytest.fixture
def game():
    return Game()
