"""Skill rolls, and struggles from the sheet."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    Amount,
    Button,
    Character,
    Choice,
    Context,
    FormField,
    Id,
    Model,
    Need,
    Number,
    Option,
    Refusal,
    Section,
    Widget,
)
from dropleaf_plugins.checks import (
    Ability,
    Check,
    Method,
    Rating,
    adjustment,
    figure,
    modifier_field,
)
from dropleaf_rules.norns.book import part
from dropleaf_rules.norns.character.tables import SKILLS
from dropleaf_rules.norns.d100 import D100, struggle
from dropleaf_rules.norns.needs import CHARACTERISTICS, POW
from dropleaf_rules.norns.numbers import line
from dropleaf_rules.norns.scores import Body

plugin = part("checks", "Rolls a d100 against a skill, or one characteristic against another.", "checks")

_A_FIGURE = "figure"


@plugin.hook
def collect_abilities(ctx: Context) -> Iterator[Ability]:
    return (Ability(row.id, row.name, "Skills") for row in SKILLS.at(ctx).values())


@plugin.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    if (row := SKILLS.at(ctx).get(ability)) is None:
        return None
    return Rating(row.name, [line(row.name, ctx.data(character, Body).skills.get(ability, row.start))])


@plugin.hook
def decide_method() -> Method:
    return D100


@plugin.hook
def collect_targets() -> Iterator[Option]:
    yield Option(value="struggle", label="Struggles", group="Checks")


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    widgets: list[Widget] = [figure(ctx, character, skill) for skill in SKILLS.at(ctx)]
    yield Section(id="skills", title="Skills", order=25, widgets=widgets)
    options = [Option(value=need.id, label=need.label) for need in CHARACTERISTICS.values()]
    fields: list[FormField] = [
        Choice(name="own", label="With", options=options, value=POW.id),
        Choice(name="against", label="Against", options=[Option(value=_A_FIGURE, label="A figure")], source="targets"),
        Choice(name="theirs", label="Who resists with", options=options, value=POW.id),
        Number(name="figure", label="The figure", value=10, min=0, max=1000, hint="For a door, a poison or a spirit."),
        modifier_field(),
    ]
    button = Button(label="Struggle", submit="Roll", command="norns.struggle", fields=fields, preview=True)
    button.args = {"character": character.id}
    yield Section(id="characteristics", title="Characteristics", widgets=[button])


class Struggle(Model):
    character: Id
    own: Id = POW.id
    against: Id = _A_FIGURE
    theirs: Id = POW.id
    figure: Annotated[int, Field(ge=0, le=1000)] = 10
    modifier: Amount = 0
    without: list[str] = []


def _need(key: str) -> Need:
    if key not in CHARACTERISTICS:
        raise Refusal(f'There is no characteristic called "{key[:40]}".', code="invalid")
    return CHARACTERISTICS[key]


def _prepared(ctx: Context, args: Struggle) -> Check:
    character = ctx.owned(Character, args.character)
    if not character.ready:
        raise Refusal(f"{character} is still being made.")
    against = args.figure if args.against == _A_FIGURE else ctx.seen(Character, args.against)
    own, theirs, extra = _need(args.own), _need(args.theirs), adjustment(args.modifier)
    return struggle(ctx, character, against, own, resisting=theirs, extra=extra, without=args.without)


@plugin.command("norns.struggle", "Roll a struggle", who="anyone")
def roll_struggle(ctx: Context, args: Struggle) -> None:
    check = _prepared(ctx, args)
    character, other = check.query.character, ctx.find(Character, args.against)
    ctx.post(f"{character} struggles" + (f" with {other}" if other else ""), seen_by=character.audience(ctx))
    check.roll(ctx, check.label)


@plugin.preview("norns.struggle")
def preview_struggle(ctx: Context, args: Struggle) -> list[Widget]:
    return _prepared(ctx, args).preview(ctx)
