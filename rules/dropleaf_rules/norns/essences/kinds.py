"""Invokers, the essences that they invest, and the forms that each kind can take."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Character, Context, Data, Dice, Id, Link, Model, Name, Prose, Refusal, RuleTable, Seen
from dropleaf_rules.norns.chaos.things import Possession
from dropleaf_rules.norns.essences.formulas import Gifts, gifts, most_invested
from dropleaf_rules.norns.essences.plugin import plugin
from dropleaf_rules.norns.needs import CHA
from dropleaf_rules.norns.scores import characteristic

Words = Annotated[Prose, Field(max_length=200)]
Figure = Annotated[int, Field(ge=0, le=1_000_000)]

_TRAVEL = {"teleport": "Teleportation", "machine": "A machine", "statue": "A statue"}
FORMS = {
    "defense_basic": {"person": "A person, or what they wear", "thing": "A thing, wall, floor or trap"},
    "defense_higher": {"person": "A person's armour", "thing": "A thing, wall, floor or trap"},
    "travel_basic": _TRAVEL,
    "travel_higher": _TRAVEL,
    "perfection": {"person": "A person on the invoker's path", "animal": "An animal", "thing": "An object"},
    "truth": {"verity": "True answers", "humility": "Simple commands"},
    "sense": {
        "sight": "Sight, which sees the invisible",
        "hearing": "Hearing, which hears the intent to attack",
        "taste": "Taste, which knows potions",
        "touch": "Touch, which feels chaos and magic",
        "smell": "Smell, which finds traps and guardian demons",
    },
    "sage": {"invested": "Invested", "called": "Called up for a day's questioning"},
}
WEAPONS = ("attack_damage", "attack_skill", "attack_higher")


class EssenceRow(Model):
    id: str
    name: Name
    power: Dice = "4d6"
    intelligence: Dice | None = Field(default=None, description="Left empty, it has its binder's INT.")
    holiness: Annotated[int, Field(ge=0, le=1000)] = 10
    will: Annotated[int, Field(ge=0, le=100)] = 1
    text: Words = ""


ESSENCES = plugin.table(RuleTable("essence", EssenceRow, Path(__file__).with_name("essences.toml")))


@plugin.data(Character)
class Invoker(Data):
    trained: Annotated[bool, Seen.OWNERS] = False
    holiness: Annotated[Figure, Seen.OWNERS] = 0


class Choices(Model):
    """What is chosen when an essence is invoked."""

    form: Words = ""
    thing: Words = ""
    subject: Words = ""  # A weapon's ware, or a skill.
    second_skill: Words = ""
    speed: Figure = 0
    load: Figure = 0
    doubled: Literal["", "speed", "load"] = ""


class Embodiment(Choices):
    kind: Id


@plugin.entity
class Essence(Possession):
    kind = "norns_essence"

    body: Annotated[Embodiment, Seen.OWNERS]
    power: Annotated[int, Field(ge=1, le=1000), Seen.OWNERS]
    intelligence: Annotated[int, Field(ge=1, le=1000), Seen.OWNERS]
    used: Annotated[Figure, Seen.OWNERS] = 0  # Answers, commands or teleports.
    places: Annotated[list[Name], Field(max_length=100), Seen.OWNERS] = []
    raised: Annotated[dict[str, Annotated[int, Field(ge=0, le=200)]], Seen.OWNERS] = {}  # An animal's characteristics.
    note: Annotated[Words, Seen.OWNERS] = ""
    item: Annotated[str | None, Seen.OWNERS] = None  # The weapon that it is.
    period: Annotated[str, Seen.NOBODY] = ""  # The year or month of its last teleport.

    @property
    def gifts(self) -> Gifts:
        return gifts(self.body.kind, self.power, self.intelligence)

    def title(self, ctx: Context) -> str:
        return f"Essence of {ESSENCES.at(ctx)[self.body.kind].name.lower()}"


@plugin.entity
class Investment(Possession):
    """Ties an essence to its invoker, whoever bears it."""

    kind = "norns_investment"

    essence: Annotated[str, Seen.OWNERS, Link.PART_OF]


class OneEssence(Model):
    essence: Id
    character: str = ""  # Lets a form leave the one who acts out of its lists.


def borne(ctx: Context, character: Character, *kinds: str, form: str | None = None) -> list[Essence]:
    held = ctx.all(Essence, of=character)
    return [each for each in held if each.body.kind in kinds and form in (None, each.body.form)]


def invoked_by(ctx: Context, character: Character) -> list[Essence]:
    return [ctx.get(Essence, each.essence) for each in ctx.all(Investment, of=character)]


def invoker_of(ctx: Context, essence: Essence) -> Character | None:
    return next((each.bearer(ctx) for each in ctx.all(Investment, of=essence)), None)


def invested(ctx: Context, character: Character) -> tuple[int, int]:
    """How many it has, and may have."""
    held = sum(each.body.form != "called" for each in invoked_by(ctx, character))
    return held, most_invested(characteristic(ctx, character, CHA))


def commander_of(ctx: Context, essence: Essence) -> Character | None:
    return invoker_of(ctx, essence) if essence.body.kind == "truth" else essence.bearer(ctx)


def commanded(ctx: Context, key: str, *kinds: str) -> tuple[Character, Essence]:
    essence = ctx.find(Essence, key)
    master = commander_of(ctx, essence) if essence else None
    if essence is None or master is None or not ctx.actor.within(master.owners(ctx)):
        raise Refusal("You command no such essence.", code="not_found")
    if kinds and essence.body.kind not in kinds:
        raise Refusal(f"An {essence.title(ctx).lower()} cannot do that.")
    return master, essence
