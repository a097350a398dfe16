"""Ready-made characters and foes."""

from pathlib import Path

from dropleaf import Character, Context, Model, RuleTable
from dropleaf_plugins.aging import set_age
from dropleaf_plugins.inventory import give
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.character.skills import Skills
from dropleaf_rules.percentile.combat.state import Fighter
from dropleaf_rules.percentile.gear.wares import wares
from dropleaf_rules.percentile.numbers import Percent


class ReadyMade(Model):
    id: str
    name: str
    description: str
    foe: bool = False
    ratings: dict[str, Percent]
    age: int | None = None
    specialism: str = ""
    equipped: list[str] = []
    carried: list[str] = []

    def build(self, ctx: Context, character: Character) -> None:
        """Gear is given even while the inventory is off, so that it is there when the GM switches it on."""
        ctx.data(character, Skills).ratings = dict(self.ratings)
        ctx.data(character, Fighter).specialism = self.specialism
        if self.age:
            set_age(ctx, character, self.age)
        for ware in self.equipped:
            give(ctx, character, wares(ctx)[ware], equipped=True)
        for ware in self.carried:
            give(ctx, character, wares(ctx)[ware])


READY_MADE = RuleTable("ready-made character", ReadyMade, Path(__file__).with_name("samples.toml"))

for _row in READY_MADE.rows.values():
    book.sample(_row.id, _row.name, _row.description, foe=_row.foe)(_row.build)
