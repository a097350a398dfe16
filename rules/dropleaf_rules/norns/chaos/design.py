"""Drawing up a shape: the list of powers with their prices, and the limits that a design must keep to."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    Button,
    Character,
    Choice,
    Context,
    Figure,
    FormField,
    Id,
    Model,
    Name,
    Note,
    Number,
    Option,
    Refusal,
    Row,
    Rows,
    Search,
    Text,
    Toggle,
    Widget,
)
from dropleaf_plugins import wealth
from dropleaf_plugins.checks import Check, prepare
from dropleaf_rules.norns.chaos import formulas
from dropleaf_rules.norns.chaos.plugin import REQUISITES, plugin
from dropleaf_rules.norns.chaos.shapes import (
    MOST_DICE,
    MOST_POINTS,
    MOST_POWERS,
    SKILL,
    Mode,
    OneShape,
    Points,
    Power,
    Shape,
    Shaper,
    Words,
    Working,
    capacity,
    stir,
    working_of,
)
from dropleaf_rules.norns.chaos.tables import FORCES, IDENTITIES, POWERS, SENSES, PowerRow, stand_in
from dropleaf_rules.norns.chaos.things import one_line, ready, skill_choice, skill_label
from dropleaf_rules.norns.needs import SIZ
from dropleaf_rules.norns.numbers import line
from dropleaf_rules.norns.scores import characteristic

SKILLED_SENSES, STARTING_SENSE = ("superscent", "supertaste"), 20
_MOST_AWARENESS, _DARKENED = 50, 3
_EXTRAS = {
    "armor": ("SIZ covered", "A point each. It must cover its bearer."),
    "infravision": ("Points for colour", "10 gives colour."),
    "supertouch": ("Points for detail", "Each 5 adds 50%."),
    "radar": ("Points for detail", "Each 10 halves the grid."),
    "radiation": ("Points for detail", "Each 5 halves the grid."),
}
_MODES = [
    Option(value="passive", label="Passive", hint="Needs a source"),
    Option(value="active", label="Active", hint="Always works, and can be noticed"),
    Option(value="both", label="Both", hint="Double cost"),
]


def subjects_of(effect: str) -> dict[str, str]:
    if effect == "projection":
        return {key: f"{name} ({harm})" for key, (name, _, harm) in IDENTITIES.items()}
    return {need.id: need.label for need in REQUISITES} if effect == "special" else {}


def picks_of(ctx: Context, effect: str) -> dict[str, str]:
    if effect in ("darkness", "veil"):
        return {row.id: row.name for row in POWERS.at(ctx).values() if row.group == SENSES}
    return FORCES if effect == "intangibility" else {}


def most_picks(row: PowerRow, points: int) -> int:
    return _DARKENED if row.id == "darkness" else formulas.measure(row, points).dice


def describe(ctx: Context, working: Working) -> str:
    """What it gives."""
    power, row = working.power, working.row
    if working.points < row.price:
        return f"too little to work, below {row.price} points"
    parts = [
        f"{working.dice}{row.unit}" if row.block else formulas.acuity_in_words(row.id, working.points, power.extra)
    ]
    if row.id == "armor":
        parts += [
            f"{working.measure.dice} hit point{'s' * (working.measure.dice != 1)}",
            "" if power.wild else f"covers SIZ {power.extra}",
        ]
    elif row.id == "structure" and power.value and not working.fixed:
        parts = [f"{power.value}{row.unit}"]
    named = skill_label(ctx, power.subject) if row.id == "knowledge" else subjects_of(row.id).get(power.subject)
    parts += [named or power.subject, *(picks_of(ctx, row.id).get(key, key).lower() for key in power.picks)]
    if row.group == SENSES:
        parts.append("active and passive" if power.mode == "both" else power.mode)
    return ", ".join(filter(None, [*parts, "even below 0" * power.deep])) or row.text


def limit_of(ctx: Context, character: Character, dice: int) -> int:
    return formulas.most_points(capacity(ctx, character), ctx.data(character, Shaper).skill or 0, dice)


def require_within_limit(ctx: Context, character: Character, dice: int, points: int) -> None:
    if points > (most := limit_of(ctx, character, dice)):
        raise Refusal(f"That is {points} points, and with {dice}d6 of POW {character} can shape {most} at most.")


def shaping_check(ctx: Context, character: Character, points: int) -> Check:
    extra = [line("Capacity", capacity(ctx, character), "Chaos III.B"), line("Points shaped", -points, "Chaos III.B")]
    return prepare(ctx, character, SKILL, extra=extra)


def matrix_price(ctx: Context, character: Character, points: int) -> int:
    """The GM's own characters pay nothing."""
    pays = ctx.is_on(wealth.plugin.id) and character.party
    return points * stand_in(ctx, "matrix_coins") * wealth.currency(ctx).per_unit if pays else 0


def prospects(ctx: Context, character: Character, dice: int, points: int) -> Iterator[Widget]:
    yield Figure(label="Points", text=f"{points} of {limit_of(ctx, character, dice)}")
    yield Figure(label="Each shaping roll", breakdown=shaping_check(ctx, character, points).breakdown)
    yield Figure(label="Weeks, and struggles to win", text=str(dice))
    if price := matrix_price(ctx, character, points):
        yield Figure(label="The matrix costs", text=wealth.currency(ctx).show(price))


def trained(ctx: Context, character: Character) -> Character:
    if ctx.data(ready(character), Shaper).skill is None:
        raise Refusal(f"{character} has not learned chaos shaping.")
    return character


class NewDesign(Model):
    character: Id
    name: Name
    dice: Annotated[int, Field(ge=1, le=MOST_DICE)] = 3


def dice_field(value: int) -> Number:
    hint = "More dice hold more points, take longer and are harder to master."
    return Number(name="dice", label="POW, in d6", value=value, min=1, max=MOST_DICE, hint=hint)


def design_button(character: Character) -> Button:
    fields: list[FormField] = [Text(name="name", label="Name", value="A shaping", max_length=80), dice_field(2)]
    button = Button(label="Design a shaping", submit="Design", command="norns.design_shape", fields=fields)
    button.args, button.preview, button.style = {"character": character.id}, True, "primary"
    return button


@plugin.command("norns.design_shape", "Design a shaping", who="anyone")
def design_shape(ctx: Context, args: NewDesign) -> Shape:
    character = trained(ctx, ctx.owned(Character, args.character))
    if any(shape.stage != "kept" for shape in ctx.all(Shape, of=character)):
        raise Refusal(f"{character} has a shaping in hand already. Finish or discard it first.")
    ctx.describe(f"{character} designs {args.name}")
    return ctx.add(Shape(character=character.id, name=args.name, dice=args.dice))


@plugin.preview("norns.design_shape")
def preview_design(ctx: Context, args: NewDesign) -> Iterator[Widget]:
    character = trained(ctx, ctx.owned(Character, args.character))
    yield Figure(label="Most points", text=str(limit_of(ctx, character, args.dice)))
    yield Figure(label="Weeks, and struggles to win", text=str(args.dice))
    yield Note(text="Next, add its powers. Nothing is spent until you begin.", tone="muted")


def _open_to_change(ctx: Context, key: str) -> Shape:
    shape = ctx.owned(Shape, key)
    if not (shape.stage == "design" or (shape.stage == "kept" and (shape.spare or ctx.actor.gm))):
        raise Refusal(f"The powers of {shape.name} were fixed when it was shaped.")
    return shape


def _standing(ctx: Context, shape: Shape, more: int = 0) -> Iterator[Widget]:
    if shape.stage == "design":
        yield from prospects(ctx, shape.bearer(ctx), shape.dice, shape.points + more)
    elif shape.spare:
        yield Figure(label="Points left", text=str(shape.spare - more))


def _fields(ctx: Context, character: Character, row: PowerRow) -> Iterator[FormField]:
    yield Number(name="points", label="Points", value=row.price, min=1, max=MOST_POINTS)
    if row.id in _EXTRAS:
        label, hint = _EXTRAS[row.id]
        start = characteristic(ctx, character, SIZ) if row.id == "armor" else 0
        yield Number(name="extra", label=label, hint=hint, value=start, min=0, max=MOST_POINTS)
    if subjects := subjects_of(row.id):
        yield Choice(name="subject", label="Of", options=[Option(value=k, label=v) for k, v in subjects.items()])
    elif row.id == "knowledge":
        yield skill_choice(ctx, "subject", "Skill")
    elif row.id in ("awareness", "changed_shape", "structure"):
        yield Text(name="subject", label="Of what")
    if picks := picks_of(ctx, row.id):
        options = [Option(value=key, label=name) for key, name in picks.items()]
        yield Choice(name="picks", label="Against", options=options, multiple=True)
    if row.group == SENSES:
        yield Choice(name="mode", label="Mode", options=_MODES, value="passive" if row.natural else "active")
    if row.id == "regeneration":
        yield Toggle(name="deep", label="Works below 0", hint="Double cost.")


class Browsing(Search):
    shape: Id


@plugin.look("norns.chaos_powers", "List the powers of chaos", who="anyone")
def list_powers(ctx: Context, args: Browsing) -> Iterator[Widget]:
    shape, rows = ctx.owned(Shape, args.shape), []
    for row in POWERS.at(ctx).values():
        if args.finds(row.group, row.name, row.text):
            add = Button(label="Add", title=f"Add {row.name}", command="norns.add_power", preview=True)
            add.args, add.fields = {"shape": shape.id, "effect": row.id}, list(_fields(ctx, shape.bearer(ctx), row))
            gives = f"{formulas.measure(row, row.block)}{row.unit} for each {row.block}." if row.block else ""
            detail = f"{gives or f'From {row.price} points.'} {row.text}".strip()
            rows.append(Row(id=row.id, title=row.name, detail=detail, widgets=[add]))
    yield from _standing(ctx, shape)
    if shape.powers:
        yield Note(text="So far: " + ", ".join(f"{POWERS.at(ctx)[p.effect].name} {p.cost}" for p in shape.powers))
    yield Rows(rows=rows, empty="No power matches.")


class NewPower(OneShape):
    effect: Id
    points: Points
    extra: Points = 0
    subject: Words = ""
    picks: Annotated[list[Id], Field(max_length=20)] = []
    mode: Mode = "passive"
    deep: bool = False


def _checked(ctx: Context, shape: Shape, args: NewPower) -> Power:
    row, picks = POWERS.at(ctx)[args.effect], list(dict.fromkeys(args.picks))
    if len(shape.powers) >= MOST_POWERS:
        raise Refusal(f"A shape can have {MOST_POWERS} powers at most.", code="limit")
    if args.points < row.price:
        raise Refusal(f"{row.name} takes at least {row.price} points.")
    if row.id == "awareness" and args.points > _MOST_AWARENESS:
        raise Refusal(f"A field of awareness takes {_MOST_AWARENESS} points at most.")
    if (args.extra and row.id not in _EXTRAS) or (args.deep and row.id != "regeneration"):
        raise Refusal(f"{row.name} has no such extra.", code="invalid")
    if args.mode != "passive" and row.group != SENSES:
        raise Refusal("Only a sense has a mode.", code="invalid")
    if (subjects := subjects_of(row.id)) and args.subject not in subjects:
        raise Refusal(f"{row.name} must be of one of: {', '.join(subjects)}.", code="invalid")
    if row.id == "knowledge" and skill_label(ctx, args.subject) is None:
        raise Refusal("Knowledge must be of one of this game's skills.", code="invalid")
    if not set(picks) <= (offered := picks_of(ctx, row.id)).keys():
        raise Refusal(f"{row.name} cannot be set against that.", code="invalid")
    if offered and not (row.id != "darkness") <= len(picks) <= (most := most_picks(row, args.points)):
        raise Refusal(f"With {args.points} points, {row.name.lower()} works against up to {most}. Choose which.")
    power = Power(**args.model_dump(exclude={"shape", "picks", "subject"}), picks=picks, subject=one_line(args.subject))
    power.value = STARTING_SENSE if row.id in SKILLED_SENSES else 0
    return power


@plugin.command("norns.add_power", "Add a power to a shape", who="anyone")
def add_power(ctx: Context, args: NewPower) -> None:
    shape = _open_to_change(ctx, args.shape)
    power = _checked(ctx, shape, args)
    if shape.stage == "design":
        require_within_limit(ctx, shape.bearer(ctx), shape.dice, shape.points + power.cost)
    elif power.cost > shape.spare and not ctx.actor.gm:
        raise Refusal(f"That is {power.cost} points, and {shape.name} has {shape.spare} left.")
    shape.powers.append(power)
    shape.spare = max(0, shape.spare - power.cost)
    ctx.describe(f"{shape.name}: add {POWERS.at(ctx)[power.effect].name}")
    if shape.stage == "kept":
        stir(ctx, shape)


@plugin.preview("norns.add_power")
def preview_power(ctx: Context, args: NewPower) -> Iterator[Widget]:
    shape = _open_to_change(ctx, args.shape)
    power = _checked(ctx, shape, args)
    working = working_of(ctx, shape, power)
    yield Note(text=f"Costs {power.cost}. Gives: {describe(ctx, working)}")
    yield from _standing(ctx, shape, power.cost)
    if working.row.block and (wasted := power.points % working.row.block):
        yield Note(text=f"{wasted} of these points make no whole step, and give nothing.", tone="warning")
    if not working.row.natural and power.mode == "passive":
        yield Note(text="Nothing in nature feeds this sense, so a passive one finds nothing.", tone="warning")
    if shape.stage == "design":
        require_within_limit(ctx, shape.bearer(ctx), shape.dice, shape.points + power.cost)


class OnePower(OneShape):
    index: Annotated[int, Field(ge=0)]


def power_at(shape: Shape, index: int) -> Power:
    if index >= len(shape.powers):
        raise Refusal(f"{shape.name} has no such power.", code="invalid")
    return shape.powers[index]


@plugin.command("norns.remove_power", "Take a power off a shape", who="anyone")
def remove_power(ctx: Context, args: OnePower) -> None:
    shape = ctx.owned(Shape, args.shape)
    if not (shape.stage == "design" or (shape.stage == "kept" and ctx.actor.gm)):
        raise Refusal(f"The powers of {shape.name} were fixed when it was shaped.")
    ctx.describe(f"{shape.name}: remove {POWERS.at(ctx)[power_at(shape, args.index).effect].name}")
    del shape.powers[args.index]
