"""Ready-made characters and foes."""

from pathlib import Path

from dropleaf import Character, Context, Model, RuleTable
from dropleaf_plugins.aging import set_age
from dropleaf_plugins.inventory import give
from dropleaf_rules.norns.book import book
from dropleaf_rules.norns.fight.arms import wares
from dropleaf_rules.norns.needs import CHARACTERISTICS, WIL
from dropleaf_rules.norns.psionics.mind import Psion
from dropleaf_rules.norns.scores import Body, change
from dropleaf_rules.norns.wizardry.schools import SCHOOLS, Study, Wizard
from dropleaf_rules.norns.wizardry.shirts import start_shirt


class ReadyMade(Model):
    id: str
    name: str
    description: str
    foe: bool = False
    people: str = "human"
    age: int | None = None
    scores: list[int]
    skills: dict[str, int]
    equipped: list[str] = []
    carried: list[str] = []
    schools: dict[str, int] = {}
    shirt: str | None = None
    areas: dict[str, int] = {}
    powers: list[str] = []
    reach: int = 0
    will_spent: int = 0

    def build(self, ctx: Context, character: Character) -> None:
        """Gear and magic are given even while their rules are off, so that they are there when switched on."""
        body = ctx.data(character, Body)
        body.people, body.skills = self.people, dict(self.skills)
        body.rolled = dict(zip(CHARACTERISTICS, self.scores, strict=True))
        if self.age:
            set_age(ctx, character, self.age)
        for ware in (*self.equipped, *self.carried):
            give(ctx, character, wares(ctx)[ware], equipped=ware in self.equipped)
        for school, skill in self.schools.items():
            ctx.data(character, Wizard).schools[school] = Study(skill=skill, patron=SCHOOLS[school].patrons[0])
        if self.shirt:
            start_shirt(ctx, character, self.shirt)
        if self.areas:
            psion = ctx.data(character, Psion)
            psion.areas, psion.powers, psion.reach = dict(self.areas), list(self.powers), self.reach
            psion.will_spent = self.will_spent
            change(ctx, character, WIL, -self.will_spent)


READY_MADE = RuleTable("ready-made character", ReadyMade, Path(__file__).with_name("samples.toml"))

for _row in READY_MADE.rows.values():
    book.sample(_row.id, _row.name, _row.description, foe=_row.foe)(_row.build)
