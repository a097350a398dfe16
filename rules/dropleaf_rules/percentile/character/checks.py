"""Skill rolls: d100, at or under the target."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    GM_ONLY,
    Amount,
    Button,
    Character,
    Choice,
    Context,
    FormField,
    Id,
    Model,
    Note,
    Number,
    Option,
    Refusal,
    Section,
    Widget,
)
from dropleaf_plugins.checks import Ability, Check, Method, Rating, adjustment, figure, modifier_field, prepare
from dropleaf_rules.percentile.book import book, part
from dropleaf_rules.percentile.character.formulas import LEAST_TARGET, Light, Sense, grade, sense_lines, sense_range
from dropleaf_rules.percentile.character.rulings import ruling_button
from dropleaf_rules.percentile.character.sheet import skill_sections
from dropleaf_rules.percentile.character.skills import SKILLS, Skills, rating, rating_breakdown
from dropleaf_rules.percentile.figures import figures

plugin = part("checks", "Rolls a d100 against a skill.", "checks")

_D100 = Method(sides=100, grade=grade, unit="%", least=LEAST_TARGET)


@plugin.hook
def collect_abilities(ctx: Context) -> Iterator[Ability]:
    for skill in SKILLS.at(ctx).values():
        yield Ability(skill.id, skill.name, skill.group)


@plugin.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    if ability not in SKILLS.at(ctx):
        return None
    lines = rating_breakdown(ctx, character, ability).modifiers
    return Rating(SKILLS.at(ctx)[ability].name, [line.model_copy(update={"fixed": True}) for line in lines])


@plugin.hook
def decide_method() -> Method:
    return _D100


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    yield from skill_sections(ctx, lambda skill: figure(ctx, character, skill.id))


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    senses = [Option(value="sight", label="Sight"), Option(value="hearing", label="Hearing")]
    lights = {"day": "Daylight, or lit by someone else", "moonlit": "Moonlight", "dark": "Darkness"}
    fields: list[FormField] = [
        Choice(name="character", label="Character", source="characters"),
        Choice(name="sense", label="Sense", options=senses),
        Number(name="feet", label="Distance in feet", min=0),
        Choice(
            name="light",
            label="Light",
            hint="A light in the character's own hand is counted for you.",
            options=[Option(value=light, label=label) for light, label in lights.items()],
        ),
        modifier_field(),
        Number(
            name="multiple",
            label="Feet per point of Perception",
            hint="0 takes the usual figure.",
            min=0,
            max=1000,
            advanced=True,
        ),
    ]
    button = Button(label="Roll to notice", submit="Roll", command="percentile.notice", fields=fields, preview=True)
    yield Section(id="checks", title="Checks", tab="Table", widgets=[ruling_button(ctx), button])


@book.decides
def decide_percentile_light(ctx: Context, character: Character) -> int | None:
    """How many feet are lit by what a character holds."""


class Notice(Model):
    character: Id
    sense: Sense = "sight"
    feet: Annotated[Amount, Field(ge=0)] = 0
    light: Light = "day"
    modifier: Amount = 0
    multiple: Annotated[int, Field(ge=0, le=1000)] = 0
    without: list[str] = []


def _notice_check(ctx: Context, args: Notice) -> Check:
    character = ctx.get(Character, args.character)
    lamp = decide_percentile_light(ctx, character)
    lit = ctx.data(character, Skills).sees_in_the_dark or (lamp is not None and args.feet <= lamp)
    light: Light = "day" if lit else args.light
    perception, rules = rating(ctx, character, "perception"), figures(ctx)
    reach = perception * args.multiple or sense_range(perception, args.sense, rules)
    lines = sense_lines(perception, args.sense, args.feet - reach, light, rules)
    return prepare(
        ctx,
        character,
        "perception",
        tags=[args.sense],
        extra=[*lines, *adjustment(args.modifier)],
        without=args.without,
    )


@plugin.command("percentile.notice", "Roll to notice something")
def notice(ctx: Context, args: Notice) -> None:
    """Only the GM sees it, since the roll itself says that there is something to notice."""
    check = _notice_check(ctx, args)
    if objection := check.objection(ctx.actor):
        raise Refusal(objection)
    ctx.post(f"{check.query.character}: {args.sense} at {args.feet} ft", seen_by=GM_ONLY)
    check.roll(ctx, check.label, mode="blind")


@plugin.preview("percentile.notice")
def preview_notice(ctx: Context, args: Notice) -> Iterator[Widget]:
    check = _notice_check(ctx, args)
    yield from check.preview(ctx)
    if objection := check.objection(ctx.actor):
        yield Note(text=objection, tone="warning")
