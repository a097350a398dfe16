"""Random fights in which everyone is a mage, presses the Magic tab's buttons too, and sometimes lets an hour pass."""

import os
from collections import Counter

from dropleaf_rules.mystic.magic.lore import SPELLS
from tests.support.fights import Arena, _controls

TABLES = int(os.environ.get("DROPLEAF_DUEL_TABLES", "2"))


class Tower(Arena):
    def _equip(self, character):
        for spell in self.random.sample(sorted(SPELLS.rows), 3):
            self.gm.do("mystic.set_spell", character=character, spell=spell, rank=self.random.choice((1, 10)))
        self.gm.do("mystic.set_stat", character=character, stat="aptitude", value=40)
        self.gm.do("mystic.set_skill", character=character, skill="spellcasting", rank=7)
        self.gm.do("experience.award", characters=[character], amount=3000)
        if self._chance(0.2):
            self._try(self.gm, "mystic.set_traditions", {"character": character, "first": "rogue"})

    def _press(self, seat):
        sections = [s for each in seat.all("character") for s in each["sheet"].values() if s["tab"] == "Magic"]
        buttons = _controls([widget for section in sections for widget in section["widgets"]])
        if self._chance(0.15):
            return "clock.advance", {"seconds": self.random.choice((30, 3600)), "unattended": self._chance(0.5)}
        if not buttons or self._chance(0.3):
            return super()._press(seat)
        button = self.random.choice(buttons)
        return button["command"], {**button["args"], **self._fill(seat, button["fields"], nested=True)}


def test_random_duels_keep_every_guarantee():
    done = Counter()
    for seed in range(TABLES):
        tower = Tower("mystic", seed, only_combat=False)
        for left in reversed(range(3)):
            tower.fight(16, compare_views=not left)
        done += tower.done
    assert done["magic.cast"] > 5
