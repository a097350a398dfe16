"""Shapers, shapes, and the bonds between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import (
    ANY_PLAYER,
    Button,
    Character,
    Context,
    Data,
    Entity,
    Id,
    Link,
    Model,
    Name,
    Prose,
    Query,
    Refusal,
    Seen,
    Toggle,
    tally,
)
from dropleaf_plugins import combat
from dropleaf_plugins.magic import has_combat
from dropleaf_rules.norns.chaos import formulas
from dropleaf_rules.norns.chaos.plugin import REQUISITES, plugin
from dropleaf_rules.norns.chaos.tables import POWERS, Basis, PowerRow
from dropleaf_rules.norns.chaos.things import Possession
from dropleaf_rules.norns.needs import CHA, CHARACTERISTICS, INT
from dropleaf_rules.norns.numbers import Percent
from dropleaf_rules.norns.scores import characteristic, target_of

SKILL = "norns_chaos_shaping"
MOST_POINTS, MOST_POWERS, MOST_DICE = 1000, 40, 20

Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Words = Annotated[Prose, Field(max_length=200)]
Mode = Literal["passive", "active", "both"]
Mind = Literal["none", "raw", "summoned", "person", "animal", "true"]
MINDS: dict[Mind, str] = {
    "none": "No mind",
    "raw": "Raw intelligence",
    "summoned": "Summoned mind",
    "person": "Reshaped person",
    "animal": "Invested animal",
    "true": "True mind",
}
LIVING: tuple[Mind, ...] = ("person", "animal")


@plugin.data(Character)
class Shaper(Data):
    skill: Annotated[Percent | None, Seen.OWNERS] = None  # None: untrained.


class Power(Model):
    effect: Id
    points: Points
    extra: Points = 0  # SIZ covered, or points spent on a sense's detail.
    subject: Words = ""  # A skill, a characteristic, an identity or a field of news.
    picks: Annotated[list[Id], Field(max_length=20)] = []  # Senses or forces.
    mode: Mode = "passive"
    deep: bool = False  # Regeneration that works below 0.
    wild: bool = False
    value: Annotated[int, Field(ge=0, le=100_000)] = 0  # What its dice stand at, or a sense's skill.

    @property
    def rate(self) -> int:
        return 2 if self.deep or self.mode == "both" else 1

    @property
    def cost(self) -> int:
        return (self.points + self.extra) * self.rate


@plugin.entity
class Shape(Possession):
    kind = "norns_shape"

    name: Annotated[Name, Seen.OWNERS]
    stage: Annotated[Literal["design", "preparing", "shaped", "kept"], Seen.OWNERS] = "design"
    dice: Annotated[int, Field(ge=1, le=MOST_DICE), Seen.OWNERS] = 1
    power: Annotated[int, Field(ge=0, le=1000), Seen.OWNERS] = 0
    powers: Annotated[list[Power], Field(max_length=MOST_POWERS), Seen.OWNERS] = []
    spare: Annotated[int, Field(ge=0, le=100_000), Seen.OWNERS] = 0  # Points that its bearer has yet to give a form.
    mind: Annotated[Mind, Seen.OWNERS] = "none"
    note: Annotated[Words, Seen.OWNERS] = ""
    innate: Annotated[bool, Seen.OWNERS] = False  # Part of its bearer, for whom it works unbound.
    levels: Annotated[int, Field(ge=0, le=6), Seen.OWNERS] = 0  # It counts as so many bound shapes.
    own_master: Annotated[bool, Seen.OWNERS] = False
    in_use: Annotated[bool, Seen.OWNERS] = True
    altered: Annotated[dict[Basis, Annotated[int, Field(ge=-1000, le=1000)]], Seen.OWNERS] = {}
    places: Annotated[list[Name], Field(max_length=100), Seen.OWNERS] = []
    # These hold times and other characters, so they stay behind when a character is copied.
    used: Annotated[dict[str, int], Seen.NOBODY] = {}
    assistant: Annotated[str | None, Seen.NOBODY] = None
    subject: Annotated[str | None, Seen.NOBODY] = None

    @property
    def points(self) -> int:
        return sum(power.cost for power in self.powers) + self.spare


@plugin.entity
class Bond(Possession):
    kind = "norns_shape_bond"

    shape: Annotated[str, Seen.OWNERS, Link.PART_OF]
    attuned: Annotated[int, Field(ge=0, le=1_000_000), Seen.OWNERS] = 0
    complete: Annotated[bool, Seen.OWNERS] = False
    bound: Annotated[bool, Seen.OWNERS] = False


class OneShape(Model):
    shape: Id


@plugin.decides
def decide_norns_fixed(ctx: Context, shape: Shape) -> bool | None:
    """Whether a shape gives the low average in place of its dice."""


@plugin.collects
def collect_norns_shape_widgets(ctx: Context, shape: Shape) -> Iterable[Button | Toggle]:
    """More for a shape's line on the sheet."""
    return ()


@plugin.collects
def collect_norns_chaos_gifts(ctx: Context, character: Character) -> Iterable[Button]:
    """More ways for the GM to bring chaos on a character."""
    return ()


def capacity(ctx: Context, character: Character) -> int:
    return sum(characteristic(ctx, character, need) for need in REQUISITES)


def bond_between(ctx: Context, character: Entity | str, shape: Shape) -> Bond | None:
    key = character if isinstance(character, str) else character.id
    return next((bond for bond in ctx.all(Bond, of=shape) if bond.character == key), None)


def bound_shapes(ctx: Context, character: Character) -> tuple[int, int]:
    """How many it has, and may have."""
    held = sum(bond.bound for bond in ctx.all(Bond, of=character))
    held += sum(shape.levels for shape in ctx.all(Shape, of=character))
    return held, formulas.most_bound(characteristic(ctx, character, CHA))


def attuned_shapes(ctx: Context, character: Character) -> tuple[int, int]:
    most = formulas.most_attuned(characteristic(ctx, character, CHA), characteristic(ctx, character, INT))
    return len(ctx.ids(Bond, of=character)), most


def binding_objection(ctx: Context, character: Character) -> str | None:
    held, most = bound_shapes(ctx, character)
    return f"{character} can have {most} bound shapes at most, half of CHA. Give one up." if held >= most else None


def obeys_bearer(ctx: Context, shape: Shape) -> bool:
    if shape.stage != "kept":
        return False
    bond = bond_between(ctx, shape.character, shape)
    return shape.innate or shape.own_master or (bond is not None and bond.bound)


@dataclass(frozen=True, slots=True)
class Working:
    """A power as it stands now."""

    shape: Shape
    power: Power
    row: PowerRow
    points: int
    fixed: bool

    @property
    def measure(self) -> formulas.Measure:
        return formulas.measure(self.row, self.points)

    @property
    def dice(self) -> str:
        return str(self.measure.fixed if self.fixed else self.measure)

    def roll(self, ctx: Context, text: str = "") -> int:
        """Says so on the current card."""
        bearer = self.shape.bearer(ctx)
        roll = ctx.roll(self.dice, by=bearer)
        ctx.card.say(f"{self.shape.name}: {text or self.row.name.lower()}", roll=roll, seen_by=bearer.insiders(ctx))
        return int(roll.total)


def working_of(ctx: Context, shape: Shape, power: Power) -> Working:
    """What alters a characteristic of the shape, or for a while of its bearer, alters the powers built on it."""
    row, points = POWERS.at(ctx)[power.effect], power.points
    if row.basis and shape.stage == "kept":
        is_portal = power.effect == "load" and any(each.effect == "portal_locations" for each in shape.powers)
        basis: Basis = "strength" if is_portal else row.basis
        passing = tally(ctx, Query(target_of(CHARACTERISTICS[basis]), shape.bearer(ctx))).apparent(ANY_PLAYER)
        points = min(MOST_POINTS, max(0, points + shape.altered.get(basis, 0) + passing))
    return Working(shape, power, row, points, bool(decide_norns_fixed(ctx, shape)))


def shapes_in_use(ctx: Context, character: Character) -> list[Shape]:
    return [shape for shape in ctx.all(Shape, of=character) if shape.in_use and obeys_bearer(ctx, shape)]


def workings_in(ctx: Context, shape: Shape, *effects: str) -> Iterator[Working]:
    for power in shape.powers:
        if power.effect in effects and (working := working_of(ctx, shape, power)).points >= working.row.price:
            yield working


def workings(ctx: Context, character: Character, *effects: str) -> list[Working]:
    return [each for shape in shapes_in_use(ctx, character) for each in workings_in(ctx, shape, *effects)]


def usable(ctx: Context, key: str) -> Shape:
    shape = ctx.owned(Shape, key)
    if not obeys_bearer(ctx, shape):
        raise Refusal(f"{shape.name} is not bound to {shape.bearer(ctx)}.")
    if not shape.in_use:
        raise Refusal(f"{shape.name} is not in use.")
    return shape


def stir(ctx: Context, shape: Shape) -> None:
    """Call it when a shape starts to work, or changes: rolls the dice that stand, and starts any regeneration."""
    for working in workings_in(ctx, shape, "knowledge", "structure"):
        if not working.power.value:
            working.power.value = int(ctx.roll(str(working.measure)).total)
    if has_combat(ctx):
        combat.schedule_recovery(ctx, shape.bearer(ctx))
