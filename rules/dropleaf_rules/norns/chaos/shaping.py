"""A shaping: the GM's leave, the weeks of work and the struggles."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import (
    WEEK,
    Arrival,
    Button,
    Character,
    Choice,
    Context,
    Figure,
    Json,
    Option,
    Question,
    Refusal,
    Widget,
)
from dropleaf_plugins import combat, wealth
from dropleaf_rules.norns.chaos import design, formulas
from dropleaf_rules.norns.chaos.plugin import plugin
from dropleaf_rules.norns.chaos.retaining import ask_keeping
from dropleaf_rules.norns.chaos.shapes import (
    LIVING,
    MINDS,
    MOST_DICE,
    OneShape,
    Shape,
)
from dropleaf_rules.norns.chaos.things import at_leisure, press, ready, someone
from dropleaf_rules.norns.chaos.wild import ask_wild, trim
from dropleaf_rules.norns.d100 import struggle


class Start(OneShape):
    character: str = ""  # Lets the form leave the shaper out of its lists.
    dice: Annotated[int, Field(ge=1, le=MOST_DICE)] | None = None
    mind: Literal["none", "raw", "summoned", "person", "animal"] = "none"
    subject: str = ""
    assistant: str = ""


def begin_button(shape: Shape) -> Button:
    minds = [Option(value=key, label=label) for key, label in MINDS.items() if key != "true"]
    button = press(
        "Begin",
        shape.name,
        "norns.begin_shaping",
        {"shape": shape.id, "character": shape.character},
        design.dice_field(shape.dice),
        someone("assistant", "Assistant", "Nobody", "Who may give the POW that keeps it."),
        Choice(name="mind", label="Mind", options=minds, advanced=True),
        someone("subject", "Who is reshaped", "The shaper", "For a person or an animal."),
    )
    button.fields[-1].advanced, button.preview, button.style = True, True, "primary"
    return button


def _planned(ctx: Context, args: Start) -> Shape:
    shape = ctx.owned(Shape, args.shape)
    shaper = at_leisure(ctx, design.trained(ctx, shape.bearer(ctx)))
    if shape.stage != "design":
        raise Refusal(f"{shape.name} has been begun already.")
    if not shape.powers:
        raise Refusal(f"Give {shape.name} a power first.")
    shape.dice, shape.mind = args.dice or shape.dice, args.mind
    shape.assistant = ready(ctx.seen(Character, args.assistant)).id if args.assistant else None
    shape.subject = ready(ctx.seen(Character, args.subject or shaper.id)).id if args.mind in LIVING else None
    design.require_within_limit(ctx, shaper, shape.dice, shape.points)
    return shape


@plugin.command("norns.begin_shaping", "Begin a shaping", who="anyone")
def begin_shaping(ctx: Context, args: Start) -> None:
    shape = _planned(ctx, args)
    shaper, shape.stage = shape.bearer(ctx), "preparing"
    ctx.post(f"{shaper} sets out to shape {shape.name}", seen_by=shaper.insiders(ctx))
    options = [Option(value="yes", label="Go ahead"), Option(value="no", label="There is no chaos here")]
    if price := design.matrix_price(ctx, shaper, shape.points):
        cost, short = wealth.currency(ctx).show(price), price > wealth.available(ctx, shaper)
        paid = Option(value="pay", label=f"Go ahead, for {cost}", closed=f"{shaper} lacks {cost}." if short else None)
        options[:1] = [paid, Option(value="yes", label="The matrix is free")]
    subject = f" It reshapes {ctx.get(Character, shape.subject)}." if shape.subject else ""
    question = Question(
        id="norns_chaos_at_hand",
        title=f"{shaper} would shape {shape.name}",
        text=f"{shape.points} points, with {shape.dice}d6 of POW.{subject} Are natural chaos and a matrix at hand?",
        fields=[Choice(name="answer", label="Answer", options=options)],
        character=shaper.id,
        gm=True,
    )
    ctx.ask(question, allow_shaping, OneShape(shape=shape.id), about=[shape])


@plugin.preview("norns.begin_shaping")
def preview_shaping(ctx: Context, args: Start) -> Iterator[Widget]:
    shape = _planned(ctx, args)
    yield from design.prospects(ctx, shape.bearer(ctx), shape.dice, shape.points)
    usual = 7 * shape.dice // 2
    yield Figure(
        label=f"Each struggle, if its POW is {usual}", breakdown=struggle(ctx, shape.bearer(ctx), usual).breakdown
    )


@plugin.answer
def allow_shaping(ctx: Context, payload: OneShape, values: Json) -> None:
    shape = ctx.get(Shape, payload.shape)
    shaper = shape.bearer(ctx)
    if values["answer"] == "no":
        shape.stage = "design"
        ctx.card.say("There is no chaos at hand", tone="muted")
        return
    if values["answer"] == "pay":
        price = design.matrix_price(ctx, shaper, shape.points)
        wealth.spend(ctx, shaper, price, f"A matrix for {shape.name}")
        ctx.card.say(f"The matrix costs {wealth.currency(ctx).show(price)}")
    due = ctx.schedule(finish_shaping, payload, at=ctx.now + shape.dice * WEEK, about=[shape]).due
    ctx.card.say(f"It will be ready to shape on {ctx.calendar.in_words(due)}")


@plugin.event
def finish_shaping(ctx: Context, payload: OneShape) -> None:
    shape = ctx.get(Shape, payload.shape)
    shaper, points, successes = shape.bearer(ctx), shape.points, 0
    ctx.post(f"{shaper} shapes {shape.name}", seen_by=shaper.insiders(ctx))
    if combat.is_dead(ctx, shaper):
        _disperse(ctx, shape)
        return
    roll = ctx.roll(f"{shape.dice}d6", by=shaper)
    shape.power = int(roll.total)
    ctx.card.say("The POW of the chaos", roll=roll)
    for number in range(1, shape.dice + 1):
        if not struggle(ctx, shaper, shape.power).roll(ctx, f"Struggle {number} of {shape.dice}").passed:
            _disperse(ctx, shape)
            return
        successes += design.shaping_check(ctx, shaper, points).roll(ctx, f"Shaping roll {number}").passed
    willed = formulas.willed_points(points, successes, shape.dice)
    shape.stage = "shaped"
    ctx.card.say(f"{willed} of {points} points are shaped as willed", tone="good" if willed == points else "warning")
    if willed < points:
        trim(shape, points - willed)
        ask_wild(ctx, shape, points - willed)
    else:
        ask_keeping(ctx, shape)


def _disperse(ctx: Context, shape: Shape) -> None:
    """The design is still there, for another try."""
    shape.stage, shape.power = "design", 0
    ctx.card.say("The chaos disperses", tone="bad")


@plugin.hook
def react_character_created(ctx: Context, arrival: Arrival) -> None:
    """A copy or an import brings nothing on the clock, so work in hand goes back to its design."""
    for shape in ctx.all(Shape, of=arrival.character):
        shape.stage = "design" if shape.stage == "preparing" else shape.stage
