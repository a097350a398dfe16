"""Keeping a new shape: who gives the point of POW, and what mind wakes in it."""

from dropleaf import (
    Character,
    Choice,
    Context,
    FormField,
    Json,
    Number,
    Option,
    Prompt,
    Question,
    Refusal,
    Text,
)
from dropleaf_rules.norns.chaos.plugin import plugin
from dropleaf_rules.norns.chaos.shapes import (
    Bond,
    OneShape,
    Shape,
    attuned_shapes,
    binding_objection,
    stir,
)
from dropleaf_rules.norns.chaos.things import one_line
from dropleaf_rules.norns.needs import INT, POW
from dropleaf_rules.norns.scores import change, characteristic, sacrifice


def _keeping_objection(ctx: Context, shape: Shape, giver: Character) -> str | None:
    shaper = shape.bearer(ctx)
    held, most = attuned_shapes(ctx, shaper)
    if characteristic(ctx, giver, POW) <= 1:
        return f"{giver} has no POW to spare."
    crowded = f"{shaper} can be attuned to {most} shapes at most." if held >= most else None
    return binding_objection(ctx, shaper) or crowded


def ask_keeping(ctx: Context, shape: Shape) -> None:
    shaper = shape.bearer(ctx)
    options = [Option(value="keep", label="Keep it, for 1 POW", closed=_keeping_objection(ctx, shape, shaper))]
    if helper := ctx.find(Character, shape.assistant):
        closed = binding_objection(ctx, shaper)
        options.append(Option(value="assistant", label=f"Ask {helper} for the POW", closed=closed))
    options += [Option(value="later", label="Decide later"), Option(value="release", label="Let it go")]
    question = Question(
        id="norns_keep_shape",
        title=f"{shaper}: keep {shape.name}?",
        text="The point of POW is given for good.",
        fields=[Choice(name="answer", label="Answer", options=options)],
        character=shaper.id,
    )
    ctx.ask(question, decide_keeping, OneShape(shape=shape.id), about=[shape])


@plugin.command("norns.keep_shape", "Decide about a new shape", who="anyone")
def keep_shape(ctx: Context, args: OneShape) -> None:
    shape = ctx.owned(Shape, args.shape)
    if shape.stage != "shaped" or ctx.ids(Prompt, of=shape):
        raise Refusal(f"There is nothing new to decide about {shape.name}.")
    ctx.post(f"{shape.bearer(ctx)} weighs up {shape.name}", seen_by=shape.bearer(ctx).insiders(ctx))
    ask_keeping(ctx, shape)


@plugin.answer
def decide_keeping(ctx: Context, payload: OneShape, values: Json) -> None:
    shape = ctx.get(Shape, payload.shape)
    if values["answer"] == "keep":
        _keep(ctx, shape, shape.bearer(ctx))
    elif values["answer"] == "release":
        ctx.card.say(f"{shape.name} is let go", tone="muted")
        ctx.delete(shape)
    elif values["answer"] == "assistant" and (helper := ctx.find(Character, shape.assistant)):
        options = [Option(value="no", label="Refuse"), Option(value="yes", label="Give 1 POW")]
        question = Question(
            id="norns_give_power",
            title=f"{helper}: give 1 POW to keep {shape.name}?",
            text=f"{shape.bearer(ctx)} has shaped it. The point is given for good.",
            fields=[Choice(name="answer", label="Answer", options=options)],
            character=helper.id,
        )
        ctx.ask(question, give_power, payload, about=[shape])


@plugin.answer
def give_power(ctx: Context, payload: OneShape, values: Json) -> None:
    shape = ctx.get(Shape, payload.shape)
    if values["answer"] == "yes" and (helper := ctx.find(Character, shape.assistant)):
        _keep(ctx, shape, helper)
    else:
        ctx.card.say("The assistant refuses", tone="muted")


def _keep(ctx: Context, shape: Shape, giver: Character) -> None:
    if objection := _keeping_objection(ctx, shape, giver):
        raise Refusal(objection)
    sacrifice(ctx, giver, POW, 1)
    ctx.add(Bond(character=shape.character, shape=shape.id, complete=True, bound=True))
    ctx.card.say(f"{shape.name} is kept, and bound to {shape.bearer(ctx)}", tone="good")
    shape.stage = "kept"
    if subject := ctx.find(Character, shape.subject):
        shape.character, shape.innate = subject.id, True
        ctx.card.say(f"{subject} is reshaped, with the same {'instincts' if shape.mind == 'animal' else 'personality'}")
    stir(ctx, shape)
    if shape.mind in ("summoned", "animal"):
        _ask_mind(ctx, shape)


def _ask_mind(ctx: Context, shape: Shape) -> None:
    field: FormField = Text(name="who", label="Who answers", hint="It need not be the one that was called.")
    if shape.mind == "animal":
        field = Number(name="gain", label="INT gained", min=0, max=100, hint="It learns nothing new by this.")
    title = f"The mind of {shape.name}"
    question = Question(id="norns_mind", title=title, fields=[field], character=shape.character, gm=True)
    ctx.ask(question, settle_mind, OneShape(shape=shape.id), about=[shape])


@plugin.answer
def settle_mind(ctx: Context, payload: OneShape, values: Json) -> None:
    shape = ctx.get(Shape, payload.shape)
    if gain := values.get("gain"):
        change(ctx, shape.bearer(ctx), INT, gain)
    elif who := one_line(values.get("who", "")):
        shape.note = one_line(f"{shape.note} Its mind: {who.rstrip('.')}.")
        ctx.card.say(f"The mind that answers: {who}")
