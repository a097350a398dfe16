"""Chaos that takes no orders: the GM says what it becomes."""

from dropleaf import Choice, Context, FormField, Json, Number, Option, Question, Text
from dropleaf_rules.norns.chaos.design import (
    SKILLED_SENSES,
    STARTING_SENSE,
    describe,
    most_picks,
    picks_of,
    subjects_of,
)
from dropleaf_rules.norns.chaos.plugin import plugin
from dropleaf_rules.norns.chaos.retaining import ask_keeping
from dropleaf_rules.norns.chaos.shapes import (
    LIVING,
    MOST_POINTS,
    MOST_POWERS,
    OneShape,
    Power,
    Shape,
    stir,
    working_of,
)
from dropleaf_rules.norns.chaos.tables import POWERS
from dropleaf_rules.norns.chaos.things import one_line, skill_choice


class Wild(OneShape):
    points: int


def trim(shape: Shape, points: int) -> None:
    """Takes so many from the powers, the last first."""
    while points > 0 and shape.powers:
        last = shape.powers[-1]
        if (steps := -(-points // last.rate)) < last.points:
            last.points -= steps
            return
        points -= shape.powers.pop().cost


def ask_wild(ctx: Context, shape: Shape, points: int) -> None:
    rows = [row for row in POWERS.at(ctx).values() if row.price <= points and len(shape.powers) < MOST_POWERS]
    options = [Option(value="", label="Nothing: it stays unfinished")]
    options += [Option(value=row.id, label=row.name, group=row.group, hint=f"From {row.price}") for row in rows]
    kinds = [Option(value=key, label=name) for e in ("projection", "special") for key, name in subjects_of(e).items()]
    most = min(points, MOST_POINTS)
    fields: list[FormField] = [
        Text(name="mark", label="Its visible mark", max_length=80),
        Choice(name="effect", label="It becomes", options=options),
        Number(name="points", label="Points", value=most, min=1, max=most, hint="You are asked again about any left."),
        Choice(name="kind", label="A projection or drain is of", options=kinds, advanced=True),
        skill_choice(ctx, "skill", "Knowledge is of").model_copy(update={"advanced": True}),
    ]
    text = f"{points} points of wild chaos." + " They alter the one who is reshaped." * (shape.mind in LIVING)
    title = f"{shape.bearer(ctx)}: wild chaos in {shape.name}"
    question = Question(id="norns_wild", title=title, text=text, fields=fields, character=shape.character, gm=True)
    ctx.ask(question, settle_wild, Wild(shape=shape.id, points=points), about=[shape])


@plugin.answer
def settle_wild(ctx: Context, wild: Wild, values: Json) -> None:
    shape, points = ctx.get(Shape, wild.shape), values["points"]
    seen_by, mark = shape.bearer(ctx).insiders(ctx), one_line(values["mark"])
    if mark:
        shape.note = one_line(f"{shape.note} Marked: {mark.rstrip('.')}.")
        ctx.card.say(f"{shape.name} is marked: {mark}", seen_by=seen_by)
    if values["effect"] and len(shape.powers) < MOST_POWERS:
        row = POWERS.at(ctx)[values["effect"]]
        power = Power(effect=row.id, points=points, wild=True, mode="passive" if row.natural else "active")
        if subjects := subjects_of(row.id):
            power.subject = values["kind"] if values["kind"] in subjects else next(iter(subjects))
        elif row.id == "knowledge":
            power.subject = values["skill"]
        power.picks = list(picks_of(ctx, row.id))[: most_picks(row, points)]
        power.value = STARTING_SENSE if row.id in SKILLED_SENSES else 0
        shape.powers.append(power)
        gives = describe(ctx, working_of(ctx, shape, power))
        ctx.card.say(f"{points} wild points become {row.name.lower()}: {gives}", tone="warning", seen_by=seen_by)
        stir(ctx, shape)
    else:
        ctx.card.say(f"{points} wild points stay unfinished", tone="muted", seen_by=seen_by)
    if wild.points > points:
        ask_wild(ctx, shape, wild.points - points)
    elif shape.stage == "shaped":
        ask_keeping(ctx, shape)
