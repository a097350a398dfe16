"""Stats and skills on the sheet, and the GM's edits to them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import (
    GM_ONLY,
    Attribute,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Edit,
    Figure,
    Id,
    Model,
    Number,
    Option,
    Section,
    Widget,
)
from dropleaf_plugins.checks import figure
from dropleaf_rules.mystic.character.skills import SKILLS
from dropleaf_rules.mystic.character.stats import STATS, Stat, max_htk, person_of, stat_breakdown
from dropleaf_rules.mystic.root import root

_MOST = 1000


@root.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    stats: list[Widget] = [_stat_figure(ctx, character, name) for name in STATS]
    stats.append(Figure(label="Maximum HTK", breakdown=max_htk(ctx, character)))
    yield Section(id="stats", title="Stats", order=20, widgets=stats)
    yield Section(id="skills", title="Skills", order=30, widgets=list(_skill_figures(ctx, character)))
    person = person_of(ctx, character)
    edits: list[Widget] = []
    for name, label in {**STATS, "extra_htk": "Extra HTK"}.items():
        edit = Call(command="mystic.set_stat", args={"character": character.id, "stat": name})
        edits.append(Number(label=f"Base {label}", value=getattr(person, name), min=-_MOST, max=_MOST, edit=edit))
    yield Section(id="set_stats", title="Set stats by hand", order=80, folded=True, widgets=edits, seen_by=GM_ONLY)


def _stat_figure(ctx: Context, character: Character, name: Stat) -> Figure:
    if ctx.is_on("mystic.checks"):
        return figure(ctx, character, name)
    return Figure(label=STATS[name], breakdown=stat_breakdown(ctx, character, name))


def _skill_figures(ctx: Context, character: Character) -> Iterator[Widget]:
    for key, rank in sorted(person_of(ctx, character).skills.items()):
        if (skill := SKILLS.rows.get(key)) is None:
            continue
        if skill.levelled and ctx.is_on("mystic.checks"):
            yield figure(ctx, character, key)
        else:
            yield Figure(label=skill.name, text=f"Rank {rank}" if skill.levelled else "Known")


@root.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    options = [Option(value=skill.id, label=skill.name) for skill in SKILLS.rows.values()]
    button = Button(
        label="Set a skill",
        submit="Set",
        command="mystic.set_skill",
        fields=[
            Choice(name="character", label="Character", source="characters"),
            Choice(name="skill", label="Skill", options=options),
            Number(name="rank", label="Ranks", value=1, min=0, max=_MOST, hint="0 takes the skill away."),
        ],
    )
    yield Section(id="checks", title="Checks", tab="Table", order=10, widgets=[button])


@root.hook
def collect_attributes(ctx: Context, character: Character) -> Iterator[Attribute]:
    for name in STATS:
        lines = stat_breakdown(ctx, character, name).modifiers
        yield Attribute(name=name, value=sum(line.amount for line in lines if line.applied and line.seen_by is None))


class SetStat(Edit[Annotated[int, Field(ge=-_MOST, le=_MOST)]]):
    character: Id
    stat: Stat | Literal["extra_htk"]


@root.command("mystic.set_stat", "Set a stat")
def set_stat(ctx: Context, args: SetStat) -> None:
    character = ctx.get(Character, args.character)
    person = person_of(ctx, character)
    setattr(person, args.stat, args.replacing(getattr(person, args.stat)))
    ctx.describe(f"Set {character}'s {args.stat.replace('_', ' ')}")


class SetSkill(Model):
    character: Id
    skill: Id
    rank: Annotated[int, Field(ge=0, le=_MOST)]


@root.command("mystic.set_skill", "Set a skill")
def set_skill(ctx: Context, args: SetSkill) -> None:
    character, skill = ctx.get(Character, args.character), SKILLS[args.skill]
    skills = person_of(ctx, character).skills
    skills.pop(skill.id, None)
    if args.rank:
        skills[skill.id] = args.rank if skill.levelled else 1
    ctx.describe(f"Set {character}'s {skill.name}")
