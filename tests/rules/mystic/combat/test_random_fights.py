"""Hundreds of random fights. DROPLEAF_FIGHT_TABLES=50 plays thousands."""

import os

import pytest

from dropleaf_rules.mystic.magic.lore import SPELLS
from tests.support.fights import Arena, _controls

TABLES = int(os.environ.get("DROPLEAF_FIGHT_TABLES", "3"))


class Street(Arena):
    """Now and then a fighter dies or is deleted out of the blue, and at some tables the GM confirms attacks."""

    def __init__(self, seed, *, only_combat=True):
        super().__init__("mystic", seed, only_combat=only_combat)
        self.gm.do("plugin.configure", plugin="combat", settings={"gm_confirms": seed % 3 == 2})

    def _move(self):
        if self.gm.prompts and self._chance(0.1) and (characters := self.gm.all("character")):
            victim = {"character": self.random.choice(characters)["id"]}
            fates = [("character.delete", victim), ("condition.add", victim | {"condition": "dead"})]
            self._try(self.gm, *self.random.choice(fates))
        super()._move()


class Tower(Street):
    """Everyone is a mage, presses the Magic tab's buttons too, and sometimes lets an hour pass."""

    needed = ("magic",)

    def _equip(self, character):
        for spell in self.random.sample(sorted(SPELLS.rows), 3):
            self.gm.do("mystic.set_spell", character=character, spell=spell, rank=self.random.choice((1, 10)))
        self.gm.do("mystic.set_stat", character=character, stat="aptitude", value=40)
        self.gm.do("mystic.set_skill", character=character, skill="spellcasting", rank=7)
        self._try(self.gm, "experience.award", {"characters": [character], "amount": 3000})
        if self._chance(0.2):
            self._try(self.gm, "mystic.set_traditions", {"character": character, "first": "rogue"})

    def _press(self, seat):
        sections = [s for each in seat.all("character") for s in each["sheet"].values() if s["tab"] == "Magic"]
        buttons = _controls([widget for section in sections for widget in section["widgets"]])
        if self._chance(0.1):
            return "clock.advance", {"seconds": self.random.choice((30, 3600)), "unattended": self._chance(0.5)}
        if not buttons or self._chance(0.3):
            return super()._press(seat)
        button = self.random.choices(buttons, [8 if each.get("style") == "primary" else 1 for each in buttons])[0]
        return button["command"], {**button["args"], **self._fill(seat, button["fields"], nested=True)}


@pytest.mark.parametrize("seed", range(TABLES))
def test_random_fights_keep_every_guarantee(seed):
    assert Street(seed).play(fights=44, moves=3)["combat.attack"] > 10


@pytest.mark.parametrize("seed", range(TABLES))
def test_random_fights_between_mages_do_too(seed):
    assert Tower(seed).play(fights=24, moves=3)["magic.cast"] > 5


def test_a_long_random_fight_with_every_subsystem_on():
    done = Tower(0, only_combat=False).play(fights=1, moves=25)
    assert done["magic.cast"] > 1
