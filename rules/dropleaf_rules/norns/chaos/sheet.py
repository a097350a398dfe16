"""Chaos on the sheet and the token."""

from collections.abc import Iterator

from dropleaf import (
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Figure,
    Number,
    Option,
    Row,
    Rows,
    Section,
    Tag,
    Text,
    Toggle,
    Widget,
    search_button,
)
from dropleaf_plugins.magic import TAB
from dropleaf_rules.norns.chaos import shapes, veils
from dropleaf_rules.norns.chaos.design import describe, design_button, limit_of
from dropleaf_rules.norns.chaos.fighting import Drain, covers
from dropleaf_rules.norns.chaos.plugin import plugin
from dropleaf_rules.norns.chaos.shapes import MINDS, Bond, Shape, Shaper, working_of
from dropleaf_rules.norns.chaos.shaping import begin_button, finish_shaping
from dropleaf_rules.norns.chaos.tables import POWERS
from dropleaf_rules.norns.chaos.things import press
from dropleaf_rules.norns.chaos.uses import use_buttons
from dropleaf_rules.norns.needs import CHARACTERISTICS, CON, DEX, INT, POW, SIZ, STR
from dropleaf_rules.norns.numbers import BEST_SKILL
from dropleaf_rules.norns.scores import characteristic

_IN_A_FIGHT = (*veils.STATES, "healing")


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    is_shaper, borne = ctx.data(character, Shaper).skill is not None, ctx.all(Shape, of=character)
    elsewhere = [bond for bond in ctx.all(Bond, of=character) if ctx.peek(bond.shape, "character") != character.id]
    if is_shaper or borne or elsewhere:
        widgets = list(_figures(ctx, character, is_shaper))
        widgets += [Rows(rows=[_bond_row(ctx, bond) for bond in elsewhere])] if elsewhere else []
        yield Section(id="norns_chaos", title="Chaos", tab=TAB, order=50, widgets=widgets)
    for shape in borne:
        rows = [_shape_row(ctx, shape), *(_power_row(ctx, shape, index) for index in range(len(shape.powers)))]
        yield Section(id=f"norns_shape_{shape.id}", title=shape.name, tab=TAB, order=51, widgets=[Rows(rows=rows)])
    gifts: list[Widget] = [*_gifts(character, is_shaper), *shapes.collect_norns_chaos_gifts(ctx, character)]
    yield Section(
        id="norns_chaos_gifts", title="Grant chaos", tab=TAB, order=80, folded=True, widgets=gifts, seen_by=GM_ONLY
    )


def _figures(ctx: Context, character: Character, is_shaper: bool) -> Iterator[Widget]:
    args: dict[str, str] = {"character": character.id}
    if is_shaper:
        native = characteristic(ctx, character, POW) + characteristic(ctx, character, INT)
        yield Figure(label="Capacity", text=str(shapes.capacity(ctx, character)))
        yield Figure(label="Native skill", text=f"{native / 10:.1f}%")
    yield Figure(label="Bound shapes", text="{} of {}".format(*shapes.bound_shapes(ctx, character)))
    yield Figure(label="Attuned shapes", text="{} of {}".format(*shapes.attuned_shapes(ctx, character)))
    if is_shaper:
        yield design_button(character)
        being = Choice(name="being", label="Who", source="targets")
        yield Button(label="Attune to a reshaped being", command="norns.attune_shape", args={**args}, fields=[being])
        sure = Toggle(name="sure", label="Its skill and any unfinished shapings are lost for good")
        yield Button(
            label="Give up chaos shaping",
            submit="Give it up",
            command="norns.give_up_shaping",
            args={**args},
            fields=[sure],
            style="danger",
        )


def _gifts(character: Character, is_shaper: bool) -> Iterator[Button]:
    if not is_shaper:
        skill = Number(name="skill", label="Skill", min=0, max=BEST_SKILL, hint="At least its native skill.")
        args = {"character": character.id}
        yield Button(label="Teach chaos shaping", command="norns.teach_shaping", args={**args}, fields=[skill])
    give = Button(label="Give a shape", command="norns.give_shape", args={"character": character.id})
    give.fields = [
        Text(name="name", label="Name", max_length=80, hint="Add its powers next."),
        Number(name="power", label="POW", value=10, min=1, max=1000),
        Toggle(name="bound", label="Already bound"),
    ]
    yield give


def _bond_buttons(character: str, shape: Shape, bond: Bond | None) -> Iterator[Button]:
    claim, at_hand = {"character": character, "shape": shape.id}, shape.character == character or shape.innate
    if at_hand and not (bond and bond.complete):
        yield press("Attune", shape.name, "norns.attune_shape", claim)
    elif at_hand and bond and not bond.bound:
        yield press("Bind", shape.name, "norns.bind_shape", claim)
    if bond and bond.bound:
        yield press("Bind to itself", shape.name, "norns.bind_to_itself", {"bond": bond.id})
    if bond:
        yield press("Give up", shape.name, "norns.give_up_shape", {"bond": bond.id})


def _bond_in_words(shape: Shape, bond: Bond | None) -> str:
    if bond and (bond.bound or bond.complete):
        return "Bound" if bond.bound else "Attuned, not bound"
    return f"{bond.attuned if bond else 0} of {shape.points} points attuned"


def _bond_row(ctx: Context, bond: Bond) -> Row:
    shape = ctx.get(Shape, bond.shape)
    detail = f"{_bond_in_words(shape, bond)}. With {shape.bearer(ctx)}."
    return Row(id=bond.id, title=shape.name, detail=detail, widgets=[*_bond_buttons(bond.character, shape, bond)])


def _shape_row(ctx: Context, shape: Shape) -> Row:
    args, row = {"shape": shape.id}, Row(id=shape.id, title=f"POW {shape.power}, {shape.points} points")
    details = [f"{MINDS[shape.mind]}." if shape.mind != "none" else "", shape.note]
    groups = [each.group for each in POWERS.at(ctx).values()]
    add = search_button(
        "Add a power", "norns.chaos_powers", {**args}, groups=groups, title=f"Add a power: {shape.name}"
    )
    if shape.stage == "design":
        row.title = f"A design: {shape.points} of {limit_of(ctx, shape.bearer(ctx), shape.dice)} points"
        details = [f"{shape.dice}d6 of POW.", "Points that run wild are lost from the last power first."]
        row.widgets += [add, begin_button(shape)]
    elif shape.stage == "preparing":
        due = [ctx.calendar.in_words(event.due) for event in ctx.scheduled(finish_shaping, shape)]
        row.title = f"Being prepared until {due[0]}" if due else "Waiting for the GM"
    elif shape.stage == "shaped":
        row.widgets.append(press("Keep or let go", shape.name, "norns.keep_shape", args))
    else:
        details += _standing(ctx, shape)
        add.seen_by = None if shape.spare else GM_ONLY
        row.widgets += [*_kept_widgets(ctx, shape), add, _alter_button(shape)]
    row.widgets += shapes.collect_norns_shape_widgets(ctx, shape)
    row.widgets.append(press("Discard", shape.name, "norns.discard_shape", args, gm=shape.innate))
    row.detail = " ".join(filter(None, details)) or None
    return row


def _standing(ctx: Context, shape: Shape) -> Iterator[str]:
    bond = shapes.bond_between(ctx, shape.character, shape)
    if shape.own_master:
        yield "Bound to itself."
    if not shape.innate and (bond or not shape.own_master):
        yield f"{_bond_in_words(shape, bond)}."
    for other in ctx.all(Bond, of=shape):
        if other.bound and other.character != shape.character:
            yield f"Bound to {other.bearer(ctx)}."
    yield from (f"{CHARACTERISTICS[key].label} {amount:+}." for key, amount in shape.altered.items() if amount)
    if shape.spare:
        yield f"{shape.spare} points have no form yet."


def _kept_widgets(ctx: Context, shape: Shape) -> Iterator[Button | Toggle]:
    if shapes.obeys_bearer(ctx, shape):
        edit = Call(command="norns.use_shape", args={"shape": shape.id})
        seen_by = GM_ONLY if shape.innate or shape.own_master else None
        yield Toggle(label="In use", value=shape.in_use, edit=edit, seen_by=seen_by)
    bond = shapes.bond_between(ctx, shape.character, shape)
    if bond or not shape.innate:
        yield from _bond_buttons(shape.character, shape, bond)
    if not shape.innate:
        to, args = Choice(name="to", label="To", source="targets"), {"shape": shape.id, "character": shape.character}
        yield press("Hand over", shape.name, "norns.hand_over_shape", args, to)


def _alter_button(shape: Shape) -> Button:
    bases = [Option(value=need.id, label=need.label) for need in (STR, CON, SIZ, DEX, INT)]
    return press(
        "Alter",
        shape.name,
        "norns.alter_shape",
        {"shape": shape.id},
        Choice(name="basis", label="Characteristic", options=bases),
        Number(name="amount", label="Change", min=-1000, max=1000, hint="Armour loses a hit point with each 10 CON."),
        Number(name="power", label="POW", value=shape.power, min=0, max=1000),
        Choice(
            name="mind", label="Mind", options=[Option(value=k, label=v) for k, v in MINDS.items()], value=shape.mind
        ),
        Text(name="note", label="Note", value=shape.note),
        gm=True,
    )


def _power_row(ctx: Context, shape: Shape, index: int) -> Row:
    working = working_of(ctx, shape, shape.powers[index])
    name, detail = working.row.name, describe(ctx, working)
    row = Row(id=f"{shape.id}:{index}", title=f"{name} {working.power.cost}", detail=detail[:1].upper() + detail[1:])
    if working.row.id == "portal_locations" and shape.places:
        row.detail = f"{row.detail}: {', '.join(shape.places)}"
    if working.power.wild:
        row.widgets.append(Tag(text="Wild", tone="warning"))
    if working.row.id == "armor" and not covers(ctx, working):
        row.widgets.append(Tag(text="Too small", tone="bad"))
    if shape.in_use and shapes.obeys_bearer(ctx, shape) and working.points >= working.row.price:
        row.widgets += use_buttons(ctx, working, index)
    if shape.stage in ("design", "kept"):
        args = {"shape": shape.id, "index": index}
        row.widgets.append(press("Remove", name, "norns.remove_power", args, gm=shape.stage == "kept"))
    return row


@plugin.hook
def collect_actions(ctx: Context, character: Character) -> Iterator[Button]:
    for working in shapes.workings(ctx, character, *_IN_A_FIGHT):
        index = next(at for at, power in enumerate(working.shape.powers) if power is working.power)
        for button in use_buttons(ctx, working, index):
            yield button.model_copy(
                update={"label": f"Stop {working.row.name.lower()}"} if button.label == "Stop" else {}
            )


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    yield from (Tag(text=veils.STATES[upkeep.effect]) for upkeep in ctx.all(veils.Upkeep, of=character))
    if forces := veils.intangible_to(ctx, character):
        yield Tag(text="Intangible", hint=f"To {', '.join(sorted(forces))} force.")
    for drain in ctx.all(Drain, of=character):
        yield Tag(text=f"{CHARACTERISTICS[drain.characteristic].label} −{drain.amount}", tone="bad", hint="Drained.")
