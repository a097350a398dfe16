from functools import cached_property

import pytest

from dropleaf.testing import PlayTable
from dropleaf_plugins.inventory import Item


def buttons_in(value):
    if isinstance(value, dict) and value.get("type") == "button":
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from buttons_in(inner)


class Duel:
    """Ada's Sellsword (Melee 60, Action 45, 45 hit points, 11 added to damage) and a Bandit (45, 35, 35, 4)."""

    def __init__(self):
        self.table = PlayTable("percentile")
        self.gm, self.ada = self.table.gm, self.table.join("Ada")
        self.hero, self.foe = self.table.sample(owner=self.ada), self.table.sample("bandit")

    @cached_property
    def ben(self):
        """A player with no character, who joins when first needed."""
        return self.table.join("Ben")

    def rate(self, character, **ratings):
        for skill, value in ratings.items():
            self.gm.do("percentile.set_rating", character=character, skill=skill, value=value)

    def rating(self, character, skill):
        return self.gm.widget(character, skill)["breakdown"]["total"]

    def press(self, seat, label, **values):
        """The first button with this label anywhere on the seat's screen."""
        button = next(each for each in buttons_in(seat.entities) if each["label"] == label)
        return seat.do(button["command"], **button["args"], **values)

    def wait(self, seconds, *faces):
        self.table.script(*faces)
        self.gm.do("clock.advance", seconds=seconds, unattended=True)

    def strike(self, *faces, weapon=None, **options):
        self.table.script(*faces)
        self.ada.do("combat.attack", attacker=self.hero, target=self.foe, weapon=weapon, options=options)

    def be_struck(self, *faces, weapon=None, **options):
        self.table.script(*faces)
        self.gm.do("combat.attack", attacker=self.foe, target=self.hero, weapon=weapon, options=options, override=True)

    def answer(self, *faces, **values):
        self.table.script(*faces)
        self.gm.answer(**values)

    def wound_foe(self, *faces, weapon=None, **options):
        """A sure hit that the foe takes. The faces start with the location's."""
        self.strike(1, weapon=weapon, **options)
        self.answer(*faces, defence="none")

    def target(self, weapon=None, **options):
        shown = self.ada.preview("combat.attack", attacker=self.hero, target=self.foe, weapon=weapon, options=options)
        return shown[0]["breakdown"]["total"]

    def defences(self):
        options = self.gm.prompts[0]["fields"][0]["options"]
        return {option["value"]: option["breakdown"]["total"] for option in options if "breakdown" in option}

    def hp(self, character):
        return self.gm.widget(character, "Hit points")["value"]

    def tags(self, character):
        return {tag["text"] for tag in self.gm.entities[character]["status"] if tag["type"] == "tag"}

    def item(self, character, ware):
        return next((item for item in self.table.look().all(Item, of=character) if item.ware == ware), None)

    def next_round(self):
        title = self.gm.entities["panels"]["sections"]["turns"]["title"]
        while self.gm.entities["panels"]["sections"]["turns"]["title"] == title:
            self.gm.do("combat.next")

    def order(self):
        widgets = self.gm.entities["panels"]["sections"]["turns"]["widgets"]
        rows = next(widget for widget in widgets if widget["type"] == "rows")["rows"]
        return [(row["id"], next(w for w in row["widgets"] if "breakdown" in w)["breakdown"]["total"]) for row in rows]


@pytest.fixture
def duel():
    return Duel()


@pytest.fixture
def fight(duel):
    duel.gm.do("combat.start")
    return duel
