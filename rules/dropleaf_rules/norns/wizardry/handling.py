"""What people do with lasting wizardry: touch with a shape, steer it, order a spirit, end it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from dropleaf import (
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Edit,
    FormField,
    Id,
    Model,
    Name,
    Number,
    Option,
    Refusal,
    Row,
    Text,
    Toggle,
)
from dropleaf_plugins import combat
from dropleaf_plugins.magic import has_combat
from dropleaf_rules.norns.d100 import struggle
from dropleaf_rules.norns.wizardry.formulas import SPIRIT_POINTS
from dropleaf_rules.norns.wizardry.schools import plugin
from dropleaf_rules.norns.wizardry.works import STEERING, Work, end_work, let_go, live_works, strike

_SHAPES = ("shaping", "animation")
_NOBODY = "nobody"


def _whereabouts(ctx: Context, work: Work) -> str:
    if work.minded:
        return "It has a mind, and moves by itself."
    if work.steered:
        return "Steered: its caster sees and feels what it does, until hurt or busy with something else."
    return "Straying." if ctx.now < work.strays_until else "Heading back to its caster."


def _detail(ctx: Context, work: Work) -> str:
    design, facts = work.recipe.design, [f"{work.difficulty}%."]
    if work.form in _SHAPES:
        facts.append(f"{design.size} m³, {work.energy} points.")
        facts += [f"{design.move} m in 5 SR.", _whereabouts(ctx, work)] if work.form == "animation" else []
    elif work.form == "invocation":
        facts.append(f"{work.energy} points, POW {work.power}.")
        facts += [f"Bound to {work.bound_to}."] if work.bound_to else []
        facts += ["Lasting."] if work.lasting else []
        facts += [] if work.bound_to or work.lasting else [f"Orders left: {work.orders}."]
    elif work.form == "transposition":
        facts.append(f"Volumes left: {work.energy}.")
    return " ".join(facts)


def work_rows(ctx: Context, character: Character) -> Iterator[Row]:
    """Those that the magic subsystem is timing show among its own."""
    for work in live_works(ctx, character):
        if work.enchantment is None and work.character == character.id:
            yield Row(id=work.id, title=work.name, detail=_detail(ctx, work), widgets=list(_controls(work)))


def _controls(work: Work) -> Iterator[Button | Toggle]:
    args: dict[str, JsonValue] = {"character": work.character, "work": work.id}

    def button(label: str, command: str, *fields: FormField) -> Button:
        return Button(label=label, title=f"{label}: {work.name}", command=command, args=args, fields=list(fields))

    def switch(label: str, flag: str, value: bool) -> Toggle:
        edit = Call(command="norns.set_work", args={"work": work.id, "flag": flag})
        return Toggle(label=label, value=value, edit=edit, seen_by=GM_ONLY)

    if work.form in _SHAPES:
        touch = button("Contact", "norns.contact", Choice(name="target", label="With", source="characters"))
        touch.seen_by = None if work.steered or work.minded else GM_ONLY
        yield from (touch, switch("Bad weather", "stormy", work.stormy))
    if work.form == "animation":
        yield switch("Has a mind", "minded", work.minded)
        if not work.minded:
            yield button("Let go" if work.steered else "Steer", "norns.steer")
    if work.form == "invocation":
        target = Choice(name="target", label="On", options=[Option(value=_NOBODY, label="Nobody")], source="targets")
        points = Number(name="points", label="Points to spend", value=min(SPIRIT_POINTS, work.energy), min=0)
        points.max = work.energy
        yield button("Give an order", "norns.order", Text(name="words", label="Order", value="Attack"), target, points)
    yield button("End", "norns.end_work").model_copy(
        update={"seen_by": GM_ONLY if work.form == "transposition" else None}
    )


class OwnWork(Model):
    character: Id
    work: Id


def _own(ctx: Context, args: OwnWork, *forms: str) -> tuple[Character, Work]:
    character, work = ctx.owned(Character, args.character), ctx.find(Work, args.work)
    if work is None or work.character != character.id or (forms and work.form not in forms):
        raise Refusal(f"{character} has no such wizardry in hand.")
    return character, work


def _target(ctx: Context, key: str) -> Character:
    if not (target := ctx.seen(Character, key)).ready:
        raise Refusal(f"{target} is still being made.")
    return target


def _act(ctx: Context, character: Character, title: str) -> None:
    """It is the character's action, unless the GM does it."""
    if has_combat(ctx):
        combat.begin_action(ctx, character, STEERING, title, override=True)
    else:
        ctx.post(title, seen_by=character.audience(ctx))


@plugin.command("norns.end_work", "End lasting wizardry", who="anyone")
def end_by_hand(ctx: Context, args: OwnWork) -> None:
    character, work = _own(ctx, args)
    if work.form not in (*_SHAPES, "invocation", "meshing", "hold") and not ctx.actor.gm:
        raise Refusal("That takes a spell to undo.")
    ctx.post(f"{character}: wizardry is ended", seen_by=character.audience(ctx))
    end_work(ctx, work)


class Contact(OwnWork):
    target: Id


@plugin.command("norns.contact", "Touch someone with a shape", who="anyone")
def contact(ctx: Context, args: Contact) -> None:
    (character, work), target = _own(ctx, args, *_SHAPES), _target(ctx, args.target)
    title = f"{work.name} meets {target}"
    if ctx.actor.gm:
        ctx.post(title, seen_by=character.audience(ctx) | target.audience(ctx))
    elif work.steered or work.minded:
        _act(ctx, character, title)
    else:
        raise Refusal("The GM says who meets a shape that nobody steers.")
    roll = ctx.roll("1d6", by=character)
    points = min(work.energy, int(roll.total))
    work.energy -= points
    ctx.card.say("It spends", roll=roll, verdict=f"{work.energy} left", seen_by=character.audience(ctx))
    if not work.energy:
        end_work(ctx, work)
    strike(ctx, work, target, points)


@plugin.command("norns.steer", "Steer or let go of an animation", who="anyone")
def steer(ctx: Context, args: OwnWork) -> None:
    character, work = _own(ctx, args, "animation")
    if work.steered:
        ctx.post(f"{character} lets go of {work.name}", seen_by=character.audience(ctx))
        let_go(ctx, work)
    elif ctx.now < work.strays_until:
        raise Refusal(f"{work.name} is still straying.")
    else:
        _act(ctx, character, f"{character} steers {work.name}")
        work.steered = True


class Order(OwnWork):
    words: Name = "Attack"
    target: Id = _NOBODY
    points: Annotated[int, Field(ge=0, le=1_000_000)] = 0


@plugin.command("norns.order", "Order a spirit", who="anyone")
def order(ctx: Context, args: Order) -> None:
    character, work = _own(ctx, args, "invocation")
    target = None if args.target == _NOBODY else _target(ctx, args.target)
    if args.points > work.energy:
        raise Refusal(f"{work.name} has {work.energy} points left.")
    _act(ctx, character, f"{character} orders {work.name}: {args.words}")
    if not struggle(ctx, character, work.power).roll(ctx).passed:
        ctx.card.say("It does not obey", tone="muted")
        return
    work.orders -= not (work.bound_to or work.lasting)
    work.energy -= 0 if work.lasting else args.points
    if target and args.points:
        strike(ctx, work, target, args.points)
    if work.orders <= 0 or work.energy <= 0:
        end_work(ctx, work)


class Flag(Edit[bool]):
    work: Id
    flag: Literal["stormy", "minded"]


@plugin.command("norns.set_work", "Change lasting wizardry")
def set_work(ctx: Context, args: Flag) -> None:
    setattr(ctx.get(Work, args.work), args.flag, args.value)
