"""The GM's own modifiers on a character, open or secret: the way to override any number that the rules add up."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity, Link
from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Amount, Id, Model, Name
from dropleaf.engine.modifiers import Modifier
from dropleaf.engine.secrecy import GM_ONLY, Audience
from dropleaf.engine.widgets import Button, Choice, FormField, Number, Option, Row, Rows, Section, Text, Toggle
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core
from dropleaf.tabletop.tally import Query


@core.collects
def collect_targets(ctx: Context) -> Iterable[Option]:
    """The sums that the GM can aim a modifier at. Each value is a query's target or one of its tags."""
    return ()


def target_field(ctx: Context) -> Choice:
    return Choice(name="target", label="Applies to", options=collect_targets(ctx))


def target_label(ctx: Context, target: str) -> str:
    for option in collect_targets(ctx):
        if option.value == target:
            return option.label
    raise invalid(f'There is no sum called "{target[:40]}" in this game.')


@core.entity
class Adjustment(Entity):
    kind = "adjustment"
    portable = True

    character: Annotated[str, Link.PART_OF]
    label: str
    target: str
    applies_to: str
    amount: int
    secret: bool = False


class NewAdjustment(Model):
    character: Id
    label: Name
    target: Id
    amount: Amount
    secret: bool = False


@core.command("modifier.add", "Add a modifier")
def add_adjustment(ctx: Context, args: NewAdjustment) -> Adjustment:
    ctx.describe(f"{ctx.get(Character, args.character)}: {args.label} {args.amount:+}")
    return ctx.add(Adjustment(**args.model_dump(), applies_to=target_label(ctx, args.target)))


class OneAdjustment(Model):
    modifier: Id


@core.command("modifier.remove", "Take off a modifier")
def remove_adjustment(ctx: Context, args: OneAdjustment) -> None:
    ctx.delete(ctx.get(Adjustment, args.modifier))


@core.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    for each in ctx.all(Adjustment, of=query.character):
        seen_by = GM_ONLY if each.secret else None
        yield Modifier(label=each.label, amount=each.amount, target=each.target, source="The GM", seen_by=seen_by)


def adjustments_section(ctx: Context, character: Character) -> Iterator[Section]:
    held = ctx.all(Adjustment, of=character)
    rows = [
        Row(
            id=each.id,
            title=f"{each.label} {each.amount:+}",
            detail=each.applies_to + " (secret)" * each.secret,
            widgets=[Button(label="Take off", command="modifier.remove", args={"modifier": each.id}, seen_by=GM_ONLY)],
            seen_by=GM_ONLY if each.secret else None,
        )
        for each in held
    ]
    if rows:
        seen_by = Audience.of(None if all(each.secret for each in held) else character.owner)
        yield Section(id="adjustments", title="Set by the GM", order=80, widgets=[Rows(rows=rows)], seen_by=seen_by)


def adjustment_form(ctx: Context) -> Iterator[Section]:
    target = target_field(ctx)
    fields: list[FormField] = [
        Choice(name="character", label="Character", source="characters"),
        Text(name="label", label="Reason", value="The GM's ruling", max_length=80),
        target,
        Number(name="amount", label="Amount"),
        Toggle(name="secret", label="Secret", hint="It decides outcomes, but players see sums without it."),
    ]
    if target.options:
        add = Button(label="Add a modifier", submit="Add", command="modifier.add", fields=fields)
        yield Section(id="adjustments", title="Override a number", tab="Table", order=30, widgets=[add])
