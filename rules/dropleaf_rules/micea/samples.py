"""Ready-made characters and foes. Each is a legal build."""

from pathlib import Path

from dropleaf import Character, Context, Model, RuleTable
from dropleaf_plugins.advantages import grant
from dropleaf_plugins.aging import set_age
from dropleaf_plugins.inventory import give
from dropleaf_plugins.magic import hold
from dropleaf_plugins.wealth import post
from dropleaf_rules.micea.book import book
from dropleaf_rules.micea.character import formulas
from dropleaf_rules.micea.character.creature import creature_of
from dropleaf_rules.micea.gear import wares
from dropleaf_rules.micea.numbers import QUARTERS
from dropleaf_rules.micea.sorcery.formulas import most_effect_dice
from dropleaf_rules.micea.tables import RACES, STANDINGS, TRAITS, figures


class ReadyMade(Model):
    id: str
    name: str
    calling: str
    description: str
    foe: bool = False
    race: str
    age: int
    clan: str = "peasant"
    standing: str = "moderate"
    attributes: dict[str, int]  # As bought, before race.
    skills: dict[str, int]  # The most important first.
    gifts: dict[str, int] = {}
    trait_rolls: dict[str, int] = {}  # 10 for the rest.
    passion_rolls: list[int]  # In the order of its race's passions.
    held: list[str] = []  # Spells, as skill, form and dice.
    money_points: int
    equipped: list[str]
    carried: list[str] = []

    def outfit(self, ctx: Context, character: Character) -> int:
        """Spells and gear, even while their subsystems are off. Returns what the gear costs."""
        most = most_effect_dice(creature_of(ctx, character).score(ctx, "power"), figures(ctx))
        for spell, _, dice in (pattern.rpartition(":") for pattern in self.held):
            hold(ctx, character, f"{spell}:{min(most, int(dice))}")
        stock = wares(ctx)
        for key in (*self.equipped, *self.carried):
            give(ctx, character, stock[key], quantity=stock[key].bundle, equipped=key in self.equipped)
        return sum(stock[key].price or 0 for key in (*self.equipped, *self.carried))

    def build(self, ctx: Context, character: Character) -> None:
        for key, level in self.gifts.items():
            grant(ctx, character, key, count=level)
        creature, race, rules = creature_of(ctx, character), RACES.at(ctx)[self.race], figures(ctx)
        creature.race, creature.clan, creature.standing = self.race, self.clan, self.standing
        creature.attributes, creature.skills = dict(self.attributes), dict(self.skills)
        creature.money_points = self.money_points
        for key, pair in TRAITS.at(ctx).items():
            shift = formulas.shift_towards(pair, race)
            creature.traits[key] = formulas.left_trait(self.trait_rolls.get(key, 10), shift, 0, rules)
        for name, rolled in zip(race.passion_dice(), self.passion_rolls, strict=False):
            creature.passions[name] = formulas.passion(name, rolled, STANDINGS.at(ctx)[self.standing])
        set_age(ctx, character, self.age)
        purse = self.money_points * rules.guilders_per_point * QUARTERS - self.outfit(ctx, character)
        post(ctx, character, max(0, purse), "Starting money, less gear")


READY_MADE = RuleTable("ready-made character", ReadyMade, Path(__file__).with_name("samples.toml"))

for _row in READY_MADE.rows.values():
    book.sample(_row.id, _row.name, _row.description, foe=_row.foe)(_row.build)
