"""An attack as it goes through its steps. Everything here is stored while a prompt waits."""

from typing import Literal

from pydantic import Field, JsonValue

from dropleaf import Character, Model
from dropleaf_plugins.checks import Result

Step = Literal["declare", "roll", "defend", "locate", "damage", "soak", "wound", "saves", "aftermath"]


class Weapon(Model):
    """A way of doing harm: an item in hand, a fist, a spell, a fall."""

    id: str
    name: str
    ability: str = ""  # What is rolled to hit.
    kind: str = ""  # Its row in the book's tables.
    item: str | None = None
    dice: str | None = None  # Its damage, unless a plugin decides otherwise.
    tags: list[str] = []  # Modifiers can aim at these.
    reach_feet: int = 0  # The next cell is always in reach.
    hint: str | None = None


class Defence(Model):
    id: str
    label: str
    ability: str
    tags: list[str] = []
    hint: str | None = None
    counts: bool = True  # Towards the round's "defences".
    partial: bool = False  # A success does not stop the blow; the book reads `defence_roll` to see what it does.


class Location(Model):
    id: str
    label: str


class Save(Model):
    """A roll that a wound calls for."""

    id: str
    label: str  # What passing achieves, such as "Stay conscious".
    ability: str
    tags: list[str] = []


class Blow(Model):
    """Harm on its way to a character. One that needs no roll to hit, such as a fall, starts at "locate"."""

    attacker: Character | None = Field(default=None, exclude=True)
    target: Character = Field(exclude=True)
    weapon: Weapon
    step: Step = "locate"
    stopped: bool = False  # Set it to skip to "aftermath".
    temporary: bool = False
    ignores_armour: bool = False
    location: Location | None = None
    rolled: int | None = None  # Damage that was rolled once for several targets, in place of the weapon's.
    damage_faces: list[int] = []
    damage: int = 0  # Before armour.
    unexplained: int = 0  # The part of `damage` that comes from secret modifiers.
    taken: int = 0
    full_health: int = 0  # The target's, once it is wounded.
    saves: list[Save] = []
    answers: dict[str, dict[str, JsonValue]] = {}  # By the id of the question.
    notes: dict[str, JsonValue] = {}  # For a plugin to carry something from one step to a later one.


class Attack(Blow):
    attacker: Character = Field(exclude=True)
    step: Step = "declare"
    options: dict[str, JsonValue] = {}
    modifier: int = 0
    without: list[str] = []
    feet: int | None = None  # None if the two are not on one scene.
    adjacent: bool = False
    in_fight: bool = False  # Outside a fight, turns and distance are not enforced.
    unconfirmed: bool = False  # The GM is asked about it before anything else.
    shots: int = 1  # Spent from a weapon whose shots are counted.
    others: list[str] = []  # More targets of the same roll. Each defends and is wounded on its own.
    roll: Result | None = None
    defence: Defence | None = None
    defence_roll: Result | None = None
