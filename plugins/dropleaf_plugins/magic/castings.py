"""A casting as it goes through its steps, and a spell that is kept for later."""

from typing import Annotated, Literal

from pydantic import JsonValue

from dropleaf import Audience, Breakdown, Character, Context, Entity, Link, Model, Modifier, Position, Seen
from dropleaf_plugins.checks import Result
from dropleaf_plugins.magic.plugin import plugin
from dropleaf_plugins.magic.spells import Count, Spell, Word

# Each target goes through "touch", "resist" and "apply" on its own.
Step = Literal["declare", "join", "wait", "roll", "pay", "store", "release", "touch", "resist", "apply", "aftermath"]
RELEASE = "release"  # The art of a casting that lets a stored spell go.


class Keeping(Model):
    """How a spell is stored until it is wanted."""

    id: Word
    label: Word
    holds_back: bool = False  # What was paid cannot be regained until it is released.
    tradable: bool = False


class Quote(Model):
    """What a casting will take. Its art draws it up, and optional rules amend it."""

    spell: Spell
    title: str | None = None  # Heads the card, after the caster's name. By default, "casts" and the spell.
    cost: Breakdown = Breakdown()
    rounds: Breakdown = Breakdown()
    ability: str | None = None  # With none, nothing is rolled.
    tags: list[str] = []  # Of the roll.
    chance: list[Modifier] = []  # Lines for the roll, beside those that are collected for "cast".
    chance_divisors: dict[str, int] = {}  # By label. They come after all the lines.
    keeping: Keeping | None = None
    invited: list[str] = []  # Characters who are asked to help.
    objections: dict[str, str] = {}  # By an id, so that another rule can lift one.
    remarks: list[str] = []  # For the preview.
    priced: bool = True  # False while its cost and time wait for an answer.
    unseen: bool = False  # Distance is neither shown nor objected to; if it is too great, the roll cannot succeed.
    perilous: bool = False  # It cannot be given up or refused for its cost, and every failure is a fumble.
    doomed: bool = False  # The roll cannot succeed. The preview does not tell.


@plugin.entity
class Casting(Entity):
    """It stands on the table while it takes time. While a prompt waits, the prompt carries it."""

    kind = "casting"

    character: Annotated[str, Link.PART_OF]
    art: str
    options: dict[str, JsonValue] = {}
    targets: Annotated[list[str], Link.POINTS_AT] = []
    spot: Position | None = None
    modifier: int = 0
    without: list[str] = []
    overridden: bool = False
    quote: Quote = Quote(spell=Spell(name="Spell"))
    source: Keeping | None = None  # Where it was kept, if it is being released.

    step: Step = "declare"
    stopped: bool = False  # Set it to skip to "aftermath".
    helpers: Annotated[list[str], Link.POINTS_AT] = []
    offers: dict[str, int] = {}  # What each helper will pay at most.
    ends: int | None = None
    card: str | None = None
    witnesses: Audience = Audience()  # Who can read that card.
    result: Result | None = None
    paid: dict[str, int] = {}  # By character.
    enchantment: str | None = None
    target: str | None = None  # The one at hand, from "touch" on.
    resisting: bool = False
    resisted: bool = False  # That stops it, unless a plugin clears `stopped` for a lesser effect.
    answers: dict[str, dict[str, JsonValue]] = {}  # By the id of the question.
    notes: dict[str, JsonValue] = {}  # For a plugin to carry something from one step to a later one.

    @property
    def spell(self) -> Spell:
        return self.quote.spell

    @property
    def fumbled(self) -> bool:
        return self.result is not None and self.result.grade == "fumble"

    def caster(self, ctx: Context) -> Character:
        return ctx.get(Character, self.character)

    def number(self, option: str, default: int = 0) -> int:
        return value if type(value := self.options.get(option)) is int else default

    def text(self, option: str) -> str:
        return value if isinstance(value := self.options.get(option), str) else ""

    def flag(self, option: str) -> bool:
        return self.options.get(option) is True

    def several(self, option: str) -> list[str]:
        return [str(each) for each in value] if isinstance(value := self.options.get(option), list) else []

    def stop(self, ctx: Context, reason: str) -> None:
        """Ends it, and tells the caster's insiders why."""
        self.stopped = True
        caster = self.caster(ctx)
        ctx.card.say(reason, tone="muted", seen_by=caster.insiders(ctx), otherwise="Nothing comes of it.")


@plugin.entity
class StoredSpell(Entity):
    kind = "stored_spell"
    portable = True

    character: Annotated[str, Seen.OWNERS, Link.PART_OF]
    spell: Annotated[Spell, Seen.OWNERS]
    keeping: Annotated[Keeping, Seen.OWNERS]
    held_back: Annotated[Count, Seen.OWNERS] = 0  # Of the spell's first pool.

    def audience(self, ctx: Context) -> Audience:
        return Audience.of(ctx.peek(self.character, "owner"))

    def owners(self, ctx: Context) -> Audience:
        return self.audience(ctx)


def existing(ctx: Context, ids: list[str]) -> list[Character]:
    return [character for key in ids if (character := ctx.find(Character, key))]


def casting_of(ctx: Context, character: Character) -> Casting | None:
    """The one that it is busy with, as its caster or a helper."""
    castings = ctx.all(Casting, of=character)
    return next((each for each in castings if character.id in (each.character, *each.helpers)), None)


def stored_spells(ctx: Context, character: Character) -> list[StoredSpell]:
    return ctx.all(StoredSpell, of=character)
