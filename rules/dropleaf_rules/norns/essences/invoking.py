"""Earning holiness, and spending it with will to call an essence down."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    DAY,
    Arrival,
    Button,
    Character,
    Choice,
    Context,
    Edit,
    Figure,
    FormField,
    Id,
    Json,
    Model,
    Note,
    Number,
    Option,
    Question,
    Refusal,
    Row,
    Rows,
    Search,
    Text,
    Widget,
)
from dropleaf_plugins import combat, inventory
from dropleaf_plugins.magic import has_combat
from dropleaf_rules.norns.chaos.things import at_leisure, one_line, ready, skill_choice, skill_label, someone
from dropleaf_rules.norns.d100 import struggle
from dropleaf_rules.norns.essences import kinds
from dropleaf_rules.norns.essences.arms import take_form, weapon_choice, weapon_wares
from dropleaf_rules.norns.essences.kinds import (
    ESSENCES,
    FORMS,
    WEAPONS,
    Embodiment,
    Essence,
    Investment,
    Invoker,
    OneEssence,
)
from dropleaf_rules.norns.essences.plugin import plugin
from dropleaf_rules.norns.free import require_free
from dropleaf_rules.norns.needs import APP, CHA, CON, DEX, INT, POW, SIZ, STR, WIL
from dropleaf_rules.norns.scores import characteristic, sacrifice

_PERFECTED = (STR, CON, SIZ, DEX, INT, POW, CHA, APP)
_BEST_OF_3D6, _ORDINARY = 18, 10


class OneCharacter(Model):
    character: Id


@plugin.command("norns.teach_invoking", "Teach the invoking of essences")
def teach(ctx: Context, args: OneCharacter) -> None:
    character = ready(ctx.get(Character, args.character))
    if ctx.data(character, Invoker).trained:
        raise Refusal(f"{character} is an invoker already.")
    require_free(ctx, character, "Invoking essences")
    ctx.data(character, Invoker).trained = True
    ctx.post(f"{character} learns to invoke essences", seen_by=character.owners(ctx))


@plugin.command("norns.give_up_invoking", "Give up invoking essences", who="anyone")
def give_up(ctx: Context, args: OneCharacter) -> None:
    character = _trained(ctx, ctx.owned(Character, args.character))
    if kinds.invoked_by(ctx, character):
        raise Refusal(f"{character} must dismiss every essence first.")
    ctx.data(character, Invoker).trained = False
    ctx.post(f"{character} gives up invoking essences", seen_by=character.owners(ctx))


def _trained(ctx: Context, character: Character) -> Character:
    if not ctx.data(character, Invoker).trained:
        raise Refusal(f"{character} has not learned to invoke essences.")
    return character


class Award(OneCharacter):
    amount: Annotated[int, Field(ge=1, le=3)] = 1
    deed: kinds.Words = ""


@plugin.command("norns.award_holiness", "Award holiness")
def award(ctx: Context, args: Award) -> None:
    character = ctx.get(Character, args.character)
    invoker, deed = ctx.data(character, Invoker), one_line(args.deed) or "a worthy deed"
    invoker.holiness = min(1_000_000, invoker.holiness + args.amount)
    ctx.post(f"{character} gains {args.amount} holiness, for {deed}", seen_by=character.owners(ctx))


class NewHoliness(Edit[kinds.Figure]):
    character: Id


@plugin.command("norns.set_holiness", "Set holiness")
def set_holiness(ctx: Context, args: NewHoliness) -> None:
    character = ctx.get(Character, args.character)
    invoker = ctx.data(character, Invoker)
    before, invoker.holiness = invoker.holiness, args.replacing(invoker.holiness)
    ctx.post(f"{character}: holiness {before} → {invoker.holiness}, set by hand", seen_by=character.owners(ctx))


def _fields(ctx: Context, kind: str) -> Iterator[FormField]:
    if forms := FORMS.get(kind):
        yield Choice(name="body.form", label="As", options=[Option(value=k, label=v) for k, v in forms.items()])
    yield someone("bearer", "For", "The invoker")
    if kind in WEAPONS:
        yield weapon_choice(ctx, "body.subject")
    elif kind == "sage":
        yield skill_choice(ctx, "body.subject", "Skill", "lore")
    elif kind == "knowledge_basic":
        yield skill_choice(ctx, "body.subject", "The skill of memory", "memory")
        yield skill_choice(ctx, "body.second_skill", "The skill of general knowledge", "lore")
    if kind not in (*WEAPONS, "truth"):
        yield Text(name="body.thing", label="Bound into", hint="An amulet, a door, a cart. It may be left empty.")
    if kind.startswith("travel_"):
        hint = "For a machine or a statue."
        yield Number(name="body.speed", label="Usual speed, in mph", value=10, min=0, hint=hint)
        yield Number(name="body.load", label="Usual load, in SIZ", value=30, min=0, hint="A statue's is to its scale.")
    if kind == "travel_higher":
        options = [Option(value="speed", label="Speed"), Option(value="load", label="Load")]
        yield Choice(name="body.doubled", label="Double its", options=options)


class Browsing(Search):
    character: Id


@plugin.look("norns.essence_kinds", "List the essences", who="anyone")
def list_kinds(ctx: Context, args: Browsing) -> Iterator[Widget]:
    character, rows = ctx.owned(Character, args.character), []
    for row in ESSENCES.at(ctx).values():
        if args.finds("", row.name, row.text):
            button = Button(label="Invoke", title=f"Invoke {row.name}", command="norns.invoke", preview=True)
            button.args, button.fields = {"character": character.id, "kind": row.id}, list(_fields(ctx, row.id))
            detail = f"{row.text} {row.holiness} holiness and {row.will} WIL."
            rows.append(Row(id=row.id, title=row.name, detail=detail, widgets=[button]))
    yield Figure(label="Holiness", text=str(ctx.data(character, Invoker).holiness))
    yield Rows(rows=rows, empty="No essence matches.")


class Invocation(OneCharacter):
    kind: Id
    bearer: str = ""
    body: kinds.Choices = kinds.Choices()


def _objections(ctx: Context, invoker: Character, bearer: Character, args: Invocation) -> Iterator[str]:
    row, body, (held, most) = ESSENCES.at(ctx)[args.kind], args.body, kinds.invested(ctx, invoker)
    if body.form not in (forms := FORMS.get(row.id, {"": ""})):
        yield f"That essence takes these forms: {', '.join(forms) or 'none'}."
    if (holiness := ctx.data(invoker, Invoker).holiness) < row.holiness:
        yield f"That takes {row.holiness} holiness, and {invoker} has {holiness}."
    if (will := characteristic(ctx, invoker, WIL)) < row.will:
        yield f"That takes {row.will} WIL for good, and {invoker} has {will}."
    if held >= most and body.form != "called":
        yield f"{invoker} can have {most} essences invested at most, half of CHA. Dismiss one."
    if row.id in WEAPONS and not (ctx.is_on(inventory.plugin.id) and body.subject in weapon_wares(ctx)):
        yield "Choose one of this game's weapons for it to become."
    skills = {"sage": [body.subject], "knowledge_basic": [body.subject, body.second_skill]}.get(row.id, [])
    if not all(skill_label(ctx, skill) for skill in skills):
        yield "Choose from this game's skills."
    if body.doubled and row.id != "travel_higher":
        yield "Only a higher essence of travel doubles speed or load."
    if bearer is invoker and (row.id == "truth" or body.form == "animal"):
        yield "Choose someone other than the invoker."
    if row.id == "perfection" and body.form != "thing" and _is_perfect(ctx, bearer):
        yield f"{bearer} is perfect already."


def _is_perfect(ctx: Context, character: Character) -> bool:
    return any(each.body.form != "thing" for each in kinds.borne(ctx, character, "perfection"))


def _checked(ctx: Context, invoker: Character, bearer: Character, args: Invocation) -> None:
    at_leisure(ctx, _trained(ctx, invoker))
    args.body.form = args.body.form or next(iter(FORMS.get(args.kind, [""])))
    if objection := next(_objections(ctx, invoker, ready(bearer), args), None):
        raise Refusal(objection)


def _people(ctx: Context, args: Invocation) -> tuple[Character, Character]:
    invoker = ctx.owned(Character, args.character)
    bearer = ctx.seen(Character, args.bearer) if args.bearer else invoker
    _checked(ctx, invoker, bearer, args)
    return invoker, bearer


@plugin.command("norns.invoke", "Invoke an essence", who="anyone")
def invoke(ctx: Context, args: Invocation) -> None:
    invoker, bearer = _people(ctx, args)
    name = f"an essence of {ESSENCES.at(ctx)[args.kind].name.lower()}"
    title = f"{invoker} invokes {name}" + f" for {bearer}" * (bearer is not invoker)
    ctx.post(title, seen_by=invoker.insiders(ctx) | bearer.owners(ctx))
    if ctx.actor.within(bearer.owners(ctx)) and (args.body.form != "animal" or ctx.actor.gm):
        _call_down(ctx, invoker, bearer, args)
        return
    options = [Option(value="yes", label="Allow it"), Option(value="no", label="It cannot be done")]
    text = f"{FORMS.get(args.kind, {}).get(args.body.form, 'It would be theirs')}. Is {bearer} at hand, and fit for it?"
    fields: list[FormField] = [Choice(name="answer", label="Answer", options=options)]
    question = Question(id="norns_invoke", title=title, text=text, fields=fields, character=invoker.id, gm=True)
    ctx.ask(question, allow_invoking, args, about=[bearer])


@plugin.preview("norns.invoke")
def preview_invoking(ctx: Context, args: Invocation) -> Iterator[Widget]:
    invoker, row = _people(ctx, args)[0], ESSENCES.at(ctx)[args.kind]
    yield Figure(label="Its POW", text=row.power)
    yield Figure(label="Its INT", text=row.intelligence or str(characteristic(ctx, invoker, INT)))
    yield Figure(label=f"The struggle, against POW {_ORDINARY}", breakdown=struggle(ctx, invoker, _ORDINARY).breakdown)
    yield Note(text=f"{row.holiness} holiness and {row.will} WIL are spent for good, win or lose.", tone="warning")


@plugin.answer
def allow_invoking(ctx: Context, args: Invocation, values: Json) -> None:
    if values["answer"] == "no":
        ctx.card.say("It cannot be done, and nothing is spent", tone="muted")
        return
    invoker, bearer = ctx.get(Character, args.character), ctx.get(Character, args.bearer or args.character)
    _checked(ctx, invoker, bearer, args)
    _call_down(ctx, invoker, bearer, args)


def _throw(ctx: Context, invoker: Character, label: str, dice: str) -> int:
    roll = ctx.roll(dice, by=invoker)
    ctx.card.say(f"Its {label}", roll=roll)
    return max(1, min(1000, int(roll.total)))


def _call_down(ctx: Context, invoker: Character, bearer: Character, args: Invocation) -> None:
    row, state = ESSENCES.at(ctx)[args.kind], ctx.data(invoker, Invoker)
    ctx.card.say(f"Holiness {state.holiness} → {state.holiness - row.holiness}", seen_by=invoker.insiders(ctx))
    state.holiness -= row.holiness
    sacrifice(ctx, invoker, WIL, row.will)
    power = _throw(ctx, invoker, "POW", row.power)
    intelligence = _throw(ctx, invoker, "INT", row.intelligence or str(characteristic(ctx, invoker, INT)))
    if not struggle(ctx, invoker, power).roll(ctx).passed:
        ctx.card.say("It will not come", tone="bad")
        return
    body = Embodiment(kind=row.id, **{**args.body.model_dump(), "thing": one_line(args.body.thing)})
    before = combat.health_of(ctx, bearer)
    essence = ctx.add(Essence(character=bearer.id, body=body, power=power, intelligence=intelligence))
    ctx.add(Investment(character=invoker.id, essence=essence.id))
    ctx.card.say(f"It comes to {bearer}", tone="good")
    if row.id in WEAPONS:
        take_form(ctx, essence)
    elif body.form == "called":
        fade_after(ctx, essence, DAY)
    elif row.id == "perfection":
        settle(ctx, bearer, before)
        _ask_perfection(ctx, essence)


def settle(ctx: Context, character: Character, before: combat.Health) -> None:
    if has_combat(ctx) and not combat.is_dead(ctx, character):
        combat.settle(ctx, character, before)


def _ask_perfection(ctx: Context, essence: Essence) -> None:
    bearer, fields = essence.bearer(ctx), list[FormField]()
    if essence.body.form == "thing":
        fields.append(Text(name="note", label="What it becomes"))
    for need in _PERFECTED if essence.body.form == "animal" else ():
        now = min(200, characteristic(ctx, bearer, need))
        best = max(now, _BEST_OF_3D6)
        fields.append(Number(name=need.id, label=f"Its species' best {need.label}", value=best, min=now, max=200))
    if fields:
        title = f"Perfecting {essence.body.thing or bearer}"
        question = Question(id="norns_perfection", title=title, fields=fields, character=bearer.id, gm=True)
        ctx.ask(question, perfect, OneEssence(essence=essence.id), about=[essence])


@plugin.answer
def perfect(ctx: Context, payload: OneEssence, values: Json) -> None:
    essence = ctx.get(Essence, payload.essence)
    bearer = essence.bearer(ctx)
    if essence.body.form == "thing":
        essence.note = one_line(values["note"])
        ctx.card.say(f"It is perfected: {essence.note or 'the best of its kind'}", tone="good")
        return
    before = combat.health_of(ctx, bearer)
    essence.raised = {need.id: max(0, values[need.id] - characteristic(ctx, bearer, need)) for need in _PERFECTED}
    ctx.card.say(f"{bearer} is the best of its breed, and loyal", tone="good")
    settle(ctx, bearer, before)


def fade_after(ctx: Context, essence: Essence, seconds: int) -> None:
    ctx.schedule(fade, OneEssence(essence=essence.id), at=ctx.now + seconds, about=[essence])


def depart(ctx: Context, essence: Essence) -> None:
    bearer, invoker = essence.bearer(ctx), kinds.invoker_of(ctx, essence)
    before = combat.health_of(ctx, bearer)
    ctx.post(
        f"An {essence.title(ctx).lower()} leaves {bearer}", seen_by=bearer.owners(ctx) | (invoker or bearer).owners(ctx)
    )
    ctx.delete(essence)
    settle(ctx, bearer, before)


@plugin.event
def fade(ctx: Context, payload: OneEssence) -> None:
    depart(ctx, ctx.get(Essence, payload.essence))


@plugin.command("norns.dismiss_essence", "Dismiss an essence", who="anyone")
def dismiss(ctx: Context, args: OneEssence) -> None:
    essence = ctx.find(Essence, args.essence)
    invoker = kinds.invoker_of(ctx, essence) if essence else None
    if essence is None or not (ctx.actor.gm or (invoker and ctx.actor.within(invoker.owners(ctx)))):
        raise Refusal("Only its invoker can dismiss an essence.")
    depart(ctx, essence)


@plugin.hook
def react_character_created(ctx: Context, arrival: Arrival) -> None:
    """A copy or an import brings nothing on the clock."""
    for essence in kinds.borne(ctx, arrival.character, "sage", form="called"):
        fade_after(ctx, essence, DAY)
