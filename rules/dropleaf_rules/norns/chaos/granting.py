"""What the GM grants and alters, and what a bearer puts on, takes off or throws away."""

from typing import Annotated

from pydantic import Field

from dropleaf import Character, Context, Edit, Id, Model, Name, Refusal
from dropleaf_rules.norns.chaos.formulas import native_skill
from dropleaf_rules.norns.chaos.plugin import plugin
from dropleaf_rules.norns.chaos.shapes import Bond, Mind, OneShape, Shape, Shaper, Words, binding_objection, stir
from dropleaf_rules.norns.chaos.tables import Basis
from dropleaf_rules.norns.chaos.things import one_line, ready
from dropleaf_rules.norns.free import FREE_SKILL, require_free
from dropleaf_rules.norns.needs import CHARACTERISTICS, INT, POW
from dropleaf_rules.norns.numbers import Percent
from dropleaf_rules.norns.scores import characteristic


def native_skill_of(ctx: Context, character: Character) -> int:
    return native_skill(characteristic(ctx, character, POW), characteristic(ctx, character, INT))


class OneCharacter(Model):
    character: Id


class Teaching(OneCharacter):
    skill: Percent = 0


@plugin.command("norns.teach_shaping", "Teach chaos shaping")
def teach(ctx: Context, args: Teaching) -> None:
    character = ready(ctx.get(Character, args.character))
    shaper, skill = ctx.data(character, Shaper), max(args.skill, native_skill_of(ctx, character))
    if shaper.skill is not None:
        raise Refusal(f"{character} is a shaper already.")
    require_free(ctx, character, "Chaos shaping", 1 + (skill > FREE_SKILL))
    shaper.skill = skill
    ctx.post(f"{character} learns chaos shaping, at {skill}%", seen_by=character.owners(ctx))


class Renouncing(OneCharacter):
    sure: bool = False


@plugin.command("norns.give_up_shaping", "Give up chaos shaping", who="anyone")
def give_up_shaping(ctx: Context, args: Renouncing) -> None:
    character = ctx.owned(Character, args.character)
    if ctx.data(character, Shaper).skill is None:
        raise Refusal(f"{character} has not learned chaos shaping.")
    if not args.sure:
        raise Refusal("Tick the box to give it up.")
    ctx.data(character, Shaper).skill = None
    for shape in ctx.all(Shape, of=character):
        if shape.stage != "kept":
            ctx.delete(shape)
    ctx.post(f"{character} gives up chaos shaping", seen_by=character.owners(ctx))


class Gift(OneCharacter):
    name: Name
    power: Annotated[int, Field(ge=1, le=1000)] = 10
    bound: bool = False


@plugin.command("norns.give_shape", "Give a shape")
def give_shape(ctx: Context, args: Gift) -> Shape:
    character = ready(ctx.get(Character, args.character))
    if args.bound and (objection := binding_objection(ctx, character)):
        raise Refusal(objection)
    shape = ctx.add(Shape(character=character.id, name=args.name, stage="kept", power=args.power))
    if args.bound:
        ctx.add(Bond(character=character.id, shape=shape.id, complete=True, bound=True))
    ctx.post(f"{character} has {shape.name}", seen_by=character.owners(ctx))
    return shape


class Alteration(OneShape):
    basis: Basis = "strength"
    amount: Annotated[int, Field(ge=-1000, le=1000)] = 0
    power: Annotated[int, Field(ge=0, le=1000)] | None = None
    mind: Mind | None = None
    note: Words | None = None


@plugin.command("norns.alter_shape", "Alter a shape")
def alter_shape(ctx: Context, args: Alteration) -> None:
    shape = ctx.get(Shape, args.shape)
    card = ctx.post(f"The GM alters {shape.name}", seen_by=shape.owners(ctx))
    shape.power, shape.mind = shape.power if args.power is None else args.power, args.mind or shape.mind
    shape.note = shape.note if args.note is None else one_line(args.note)
    if args.amount:
        shape.altered[args.basis] = max(-1000, min(1000, shape.altered.get(args.basis, 0) + args.amount))
        card.say(f"{CHARACTERISTICS[args.basis].label} {args.amount:+}")
    stir(ctx, shape)


class Wearing(Edit[bool]):
    shape: Id


@plugin.command("norns.use_shape", "Take up a shape or put it away", who="anyone")
def set_in_use(ctx: Context, args: Wearing) -> None:
    shape = ctx.owned(Shape, args.shape)
    if not ctx.actor.gm and (shape.innate or shape.own_master):
        raise Refusal(f"Only the GM can say whether {shape.name} works.")
    shape.in_use = args.replacing(shape.in_use)
    ctx.describe(f"{'Take up' if shape.in_use else 'Put away'} {shape.name}")
    stir(ctx, shape)


@plugin.command("norns.discard_shape", "Discard a shape", who="anyone")
def discard(ctx: Context, args: OneShape) -> None:
    shape = ctx.owned(Shape, args.shape)
    if shape.innate and not ctx.actor.gm:
        raise Refusal(f"{shape.name} is part of {shape.bearer(ctx)}.")
    ctx.post(f"{shape.bearer(ctx)} discards {shape.name}", seen_by=shape.owners(ctx))
    ctx.delete(shape)
