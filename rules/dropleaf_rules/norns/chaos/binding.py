"""A shape that changes hands: attuning, binding and the backlash."""

from dropleaf import Character, Context, FormField, Id, Json, Model, Number, Prompt, Question, Refusal, Text
from dropleaf_plugins import combat
from dropleaf_plugins.magic import has_combat
from dropleaf_rules.norns.chaos.plugin import plugin
from dropleaf_rules.norns.chaos.shapes import (
    LIVING,
    MOST_POINTS,
    Bond,
    OneShape,
    Shape,
    attuned_shapes,
    binding_objection,
    bond_between,
    stir,
)
from dropleaf_rules.norns.chaos.things import at_leisure, one_line, ready
from dropleaf_rules.norns.d100 import margin, struggle
from dropleaf_rules.norns.needs import CHA, INT, POW
from dropleaf_rules.norns.scores import characteristic, sacrifice

_POINTS_PER_DIE = 10


class Handing(OneShape):
    character: str = ""  # Lets the form leave the giver out of its list.
    to: Id


@plugin.command("norns.hand_over_shape", "Hand over a shape", who="anyone")
def hand_over(ctx: Context, args: Handing) -> None:
    shape, taker = ctx.owned(Shape, args.shape), ready(ctx.seen(Character, args.to))
    if shape.innate or shape.stage != "kept":
        raise Refusal(f"{shape.name} cannot be handed over.")
    ctx.post(f"{shape.bearer(ctx)} hands {shape.name} to {taker}", seen_by=shape.owners(ctx) | taker.owners(ctx))
    shape.character = taker.id
    stir(ctx, shape)


class Claim(Model):
    character: Id
    shape: str = ""
    being: str = ""  # One who was reshaped, in place of the shape.


def _claimed(ctx: Context, args: Claim) -> tuple[Character, Shape]:
    character = at_leisure(ctx, ctx.owned(Character, args.character))
    if args.being:
        being = ctx.seen(Character, args.being)
        shape = next((each for each in ctx.all(Shape, of=being) if each.mind in LIVING and each.innate), None)
    elif shape := ctx.find(Shape, args.shape):
        within_reach = shape.character == character.id or (shape.innate and bond_between(ctx, character, shape))
        shape = shape if within_reach and shape.stage == "kept" else None
    if shape is None:
        raise Refusal(f"{character} has no such shape at hand.")
    return character, shape


@plugin.command("norns.attune_shape", "Attune to a shape", who="anyone")
def attune(ctx: Context, args: Claim) -> None:
    character, shape = _claimed(ctx, args)
    if (bond := bond_between(ctx, character, shape)) is None:
        held, most = attuned_shapes(ctx, character)
        if held >= most:
            raise Refusal(f"{character} can be attuned to {most} shapes at most, CHA + INT. Give one up.")
        bond = ctx.add(Bond(character=character.id, shape=shape.id))
    if bond.complete:
        raise Refusal(f"{character} is attuned to {shape.name} already.")
    ctx.post(f"{character} attunes to {shape.name}", seen_by=character.insiders(ctx))
    result = struggle(ctx, character, shape.power, CHA, INT).roll(ctx)
    bond.attuned = min(shape.points, bond.attuned + margin(result))
    bond.complete = result.passed and bond.attuned >= shape.points
    ctx.card.say(f"{bond.attuned} of {shape.points} points are attuned", tone="good" if bond.complete else "plain")


class Backlash(OneShape):
    character: str


@plugin.command("norns.bind_shape", "Bind a shape", who="anyone")
def bind(ctx: Context, args: Claim) -> None:
    character, shape = _claimed(ctx, args)
    bond = bond_between(ctx, character, shape)
    if bond is None or not bond.complete:
        raise Refusal(f"{character} must attune all {shape.points} points of {shape.name} first.")
    if bond.bound:
        raise Refusal(f"{shape.name} is bound to {character} already.")
    if any(prompt.continuation == lash_back.name for prompt in ctx.all(Prompt, of=shape)):
        raise Refusal("The GM has yet to rule on the last backlash.")
    if objection := binding_objection(ctx, character):
        raise Refusal(objection)
    if characteristic(ctx, character, POW) <= 1:
        raise Refusal(f"Binding takes 1 POW for good, and {character} has none to spare.")
    ctx.post(f"{character} tries to bind {shape.name}", seen_by=character.insiders(ctx) | shape.owners(ctx))
    if not struggle(ctx, character, shape.power).roll(ctx).passed:
        _ask_backlash(ctx, character, shape)
        return
    sacrifice(ctx, character, POW, 1)
    for each in ctx.all(Bond, of=shape):
        each.bound = each.id == bond.id
    shape.power, shape.own_master = min(1000, shape.power + 1), False
    ctx.card.say(f"{shape.name} is bound to {character}, and its POW is now {shape.power}", tone="good")
    stir(ctx, shape)


def _ask_backlash(ctx: Context, character: Character, shape: Shape) -> None:
    most = min(shape.points, MOST_POINTS) // _POINTS_PER_DIE
    hint = f"From 0, spent on wards and guards, to its full {most}d6."
    fields: list[FormField] = [
        Number(name="dice", label="Damage, in d6", min=0, max=most, hint=hint),
        Text(name="words", label="What happens"),
    ]
    title = f"{shape.name} lashes back at {character}"
    question = Question(id="norns_backlash", title=title, fields=fields, character=character.id, gm=True)
    ctx.ask(question, lash_back, Backlash(shape=shape.id, character=character.id), about=[shape])


@plugin.answer
def lash_back(ctx: Context, backlash: Backlash, values: Json) -> None:
    dice = values["dice"]
    ctx.card.say(f"Backlash: {one_line(values['words']) or (f'{dice}d6' if dice else 'it comes to nothing')}")
    if dice and has_combat(ctx):
        weapon = combat.Weapon(id="backlash", name="Backlash", dice=f"{dice}d6", tags=["spell"])
        combat.resolve(ctx, combat.Blow(target=ctx.get(Character, backlash.character), weapon=weapon))


class OneBond(Model):
    bond: Id


@plugin.command("norns.give_up_shape", "Give up a bond with a shape", who="anyone")
def give_up(ctx: Context, args: OneBond) -> None:
    bond = ctx.owned(Bond, args.bond)
    ctx.post(f"{bond.bearer(ctx)} gives up {ctx.get(Shape, bond.shape).name}", seen_by=bond.owners(ctx))
    ctx.delete(bond)


@plugin.command("norns.bind_to_itself", "Bind a shape to itself", who="anyone")
def bind_to_itself(ctx: Context, args: OneBond) -> None:
    bond = ctx.owned(Bond, args.bond)
    shape = ctx.get(Shape, bond.shape)
    if not bond.bound:
        raise Refusal(f"Only the one who has bound {shape.name} can do that.")
    # A thing that is its own master works only when it pleases, which the GM decides.
    bond.bound, shape.own_master, shape.in_use = False, True, shape.innate
    ctx.post(f"{bond.bearer(ctx)} binds {shape.name} to itself", seen_by=bond.owners(ctx) | shape.owners(ctx))
