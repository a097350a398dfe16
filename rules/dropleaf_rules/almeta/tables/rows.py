"""The rows of the tables. Those of stand-ins are flat, so that the GM can edit them in a form."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Dice, Model, Name, Prose
from dropleaf_plugins.advantages import Trait
from dropleaf_rules.almeta.numbers import D100, Change, Count, Halves, Level, Small

Key = Literal[
    "strength",
    "stamina",
    "dexterity",
    "agility",
    "intelligence",
    "will",
    "eloquence",
    "empathy",
    "constitution",
    "appearance",
    "perception",
    "memory",
    "wits",
    "courage",
    "poise",
    "speed",
    "luck",
]
Terrain = Literal["coast", "desert", "forest", "hills", "mountains", "plains", "swamp", "tundra"]
Coin = Literal["CC", "SC", "GC"]
Price = Annotated[Count | None, Field(description="In copper coins. Left empty, it is not for sale.")]


class Characteristic(Model):
    id: str
    name: Name
    short: Name


class Race(Model):
    id: str
    name: Name
    species: Name
    strength: Change = 0
    stamina: Change = 0
    dexterity: Change = 0
    agility: Change = 0
    intelligence: Change = 0
    will: Change = 0
    eloquence: Change = 0
    empathy: Change = 0
    constitution: Change = 0
    appearance: Change = 0
    height_factor: Small
    halved: bool = Field(default=False, description="Only half of Strength and Stamina is added to its height.")
    humanoid: bool = True
    playable: bool = True
    base_rate: Level
    food: Level
    home_terrain: Terrain
    natural_weapon: str = "unarmed"

    def modifier(self, key: str) -> int:
        return int(getattr(self, key, 0))


class Band(Model):
    """A row that a roll falls in: the last whose `from_roll` it reaches."""

    id: str
    name: Name
    from_roll: Small


class Multiplier(Band):
    halves: Halves = Field(description="Twice the multiplier.")


class Station(Band):
    station: int
    coins: int
    coin: Coin


class Attribute(Band):
    gives: Literal["nothing", "coins", "expertise", "cp", "native", "physical_native", "trait", "attribute"]
    amount: Level = Field(default=0, description="For coins, the percentage that is left.")
    trait: str = ""


class Increase(Model):
    id: str
    characteristic: int
    experience: int
    expertise: int
    wealth: int


class RollTable(Model):
    id: str
    dice: str
    from_roll: dict[str, int]

    def result(self, roll: int) -> str:
        return [key for key, least in self.from_roll.items() if roll >= least][-1]


class SpecialTrait(Trait):
    to_notice: Change = 0
    dark_metres: Level = 0


class Skill(Model):
    id: str
    name: Name
    group: Name
    level: bool = Field(default=False, description="It is counted in levels, not in percent up to 80.")
    rolled_with: Key = "intelligence"
    maximum_from: Key = "intelligence"
    and_from: Key = "dexterity"
    fixed_maximum: Level | None = None
    goods: bool = Field(default=False, description="It makes things, so a talent lifts only their quality.")
    family: str = Field(default="", description="The skill whose talents it shares, such as scholar or husbandry.")

    @property
    def kin(self) -> str:
        return self.family or self.id


class WeaponRow(Model):
    id: str
    name: Name
    skill: str
    die: Annotated[int, Field(ge=2, le=100)]
    price: Price = None
    range_metres: Level = 0


class Good(Model):
    id: str
    name: Name
    price: Price = None
    armor: Level = 0
    detail: Annotated[Prose, Field(max_length=200)] = ""


class Figures(Model):
    id: str
    native_dice: Dice
    bmi_above_roll: Level = Field(title="BMI above 3D6")
    mass_factor_per_pip: Small = Field(description="In hundredths of a kg per cm, for each pip of 3D6.")
    own_language_el: Level = Field(title="Own language EL")
    home_survival_el: Level = Field(title="Home survival EL")
    cost_to_learn: Small
    cost_per_el: Small = Field(title="Cost per EL")
    first_el: Level = Field(title="First EL of a percent skill")
    cost_of_apprenticeship: Level
    check_base: Level
    attack_base: Level
    percent_per_level: Small
    least_chance: Annotated[int, Field(ge=0, le=100)]
    most_chance: D100
    seconds_per_round: Small
    daily_healing: Level
    healing_dice: Dice
    healing_dice_with_kit: Dice
    mana_per_die: Small
    spell_range_metres: Level
    cep_per_later_level: Small = Field(title="CEP for each CEL past 6")
    adventure_cep: Level = Field(title="CEP for an adventure")
    adventure_cp: Level = Field(title="CP for an adventure")
    adventure_expertise: Level = Field(title="Expertise for an adventure")
    cp_per_month_of_training: Level = Field(title="CP for a month of training")
