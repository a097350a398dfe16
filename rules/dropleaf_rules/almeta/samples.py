"""Ready-made characters and foes. Each is a legal build."""

from pathlib import Path

from dropleaf import Character, Context, Model, RuleTable
from dropleaf_plugins.inventory import give
from dropleaf_plugins.wealth import account_of, post
from dropleaf_rules.almeta.book import book
from dropleaf_rules.almeta.character.formulas import AREAS
from dropleaf_rules.almeta.character.person import Person
from dropleaf_rules.almeta.creation.draft import Draft, become
from dropleaf_rules.almeta.gear import wares
from dropleaf_rules.almeta.tables import CHARACTERISTICS, STATIONS


def outfit(ctx: Context, character: Character, gear: list[str]) -> None:
    """Buys what its coins allow, in order, and takes it up. The first thing it has however poor it is."""
    stock = wares(ctx)
    for index, ware in enumerate(stock[key] for key in gear if key in stock):
        purse, price = account_of(ctx, character).balance, ware.price or 0
        if price <= purse or index == 0:
            give(ctx, character, ware, equipped=ware.use != "carry")
            post(ctx, character, -min(price, purse), ware.name)


class ReadyMade(Model):
    id: str
    name: str
    calling: str = ""  # Set if random characters may follow it.
    description: str
    foe: bool = False
    race: str
    age: int
    station: str
    build_roll: int
    natives: list[int]  # These two in the order of the characteristics.
    halves: list[int]
    shares: list[int]
    raised: dict[str, int]
    skills: dict[str, int]  # The most important first.
    apprenticed: bool = False
    traits: list[str] = []
    gear: list[str] = []

    def build(self, ctx: Context, character: Character) -> None:
        person = Person(
            race=self.race,
            natives=dict(zip(CHARACTERISTICS.rows, self.natives, strict=True)),
            halves=dict(zip(CHARACTERISTICS.rows, self.halves, strict=True)),
            raised=dict(self.raised),
            starting_age=self.age,
            station=self.station,
            build_roll=self.build_roll,
            shares=dict(zip(AREAS, self.shares, strict=True)),
            skills=dict(self.skills),
            apprenticed=self.apprenticed,
        )
        coins = person.initial("wealth") * STATIONS[self.station].coins
        become(ctx, character, Draft(person, coins=coins, traits=self.traits), bank=next(iter(self.skills)))
        outfit(ctx, character, self.gear)


READY_MADE = RuleTable("ready-made character", ReadyMade, Path(__file__).with_name("samples.toml"))

for _row in READY_MADE.rows.values():
    book.sample(_row.id, _row.name, _row.description, foe=_row.foe)(_row.build)
