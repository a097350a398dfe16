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
    Date,
    Edit,
    Figure,
    Id,
    Model,
    Note,
    Number,
    Option,
    Refusal,
    Section,
    Text,
    Toggle,
    Widget,
    set_date,
)
from dropleaf_plugins.checks import figure
from dropleaf_rules.mystic.character.body import LIMITED
from dropleaf_rules.mystic.character.skills import SKILLS
from dropleaf_rules.mystic.character.stats import STATS, Person, Stat, Words, max_htk, person_of, stat_breakdown
from dropleaf_rules.mystic.root import root

_MOST = 1000


@root.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    stats: list[Widget] = [_stat_figure(ctx, character, name) for name in STATS]
    stats.append(Figure(label="Maximum HTK", breakdown=max_htk(ctx, character)))
    yield Section(id="stats", title="Stats", order=20, widgets=stats)
    yield Section(id="skills", title="Skills", order=30, widgets=list(_skill_figures(ctx, character)))
    person = person_of(ctx, character)
    yield Section(id="story", title="Background", tab="Notes", order=85, widgets=list(_story(character, person)))
    edits: list[Widget] = []
    for name, label in [*STATS.items(), ("extra_htk", "Extra HTK")]:
        edit = Call(command="mystic.set_stat", args={"character": character.id, "stat": name})
        edits.append(Number(label=f"Base {label}", value=getattr(person, name), min=-_MOST, max=_MOST, edit=edit))
    yield Section(id="set_stats", title="Set stats by hand", order=80, folded=True, widgets=edits, seen_by=GM_ONLY)


def _stat_figure(ctx: Context, character: Character, name: Stat) -> Figure:
    if ctx.is_on("mystic.checks"):
        return figure(ctx, character, name)
    return Figure(label=STATS[name], breakdown=stat_breakdown(ctx, character, name))


def _skill_figures(ctx: Context, character: Character) -> Iterator[Widget]:
    person, skills = person_of(ctx, character), SKILLS.at(ctx)
    known = [skills[key] for key in person.skills if key in skills]
    for skill in sorted(known, key=lambda skill: (skill.several, not skill.levelled, skill.name)):
        rank = person.skills[skill.id]
        if skill.several:
            edit = Call(command="mystic.describe", args={"character": character.id, "field": skill.id})
            yield Text(label=f"{skill.name} ×{rank}", value=person.topics.get(skill.id, ""), edit=edit)
        elif skill.levelled and ctx.is_on("mystic.checks"):
            yield figure(ctx, character, skill.id)
        else:
            yield Figure(label=skill.name, text=f"Rank {rank}" if skill.levelled else "Known")
    if certified := [skills[key].name for key in person.certified if key in skills]:
        yield Note(text=f"Certified in {', '.join(certified)}.", tone="muted")


def _story(character: Character, person: Person) -> Iterator[Widget]:
    edit = Call(command="mystic.describe", args={"character": character.id, "field": "faith"})
    yield Text(label="Faith", value=person.faith, edit=edit)
    if person.clergy != "none":
        yield Note(text=f"A member of the clergy, {person.clergy}.")
    yield from (Note(text=line) for line in person.story)


@root.hook
def react_table_created(ctx: Context) -> None:
    set_date(ctx, Date(1995, 3, 1))


@root.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    options = [Option(value=skill.id, label=skill.name) for skill in SKILLS.at(ctx).values()]
    button = Button(
        label="Set a skill",
        submit="Set",
        command="mystic.set_skill",
        fields=[
            Choice(name="character", label="Character", source="characters"),
            Choice(name="skill", label="Skill", options=options),
            Number(name="rank", label="Ranks", value=1, min=0, max=_MOST, hint="0 takes the skill away."),
            Toggle(name="certify", label="Give a certificate too"),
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
    certify: bool = False


@root.command("mystic.set_skill", "Set a skill")
def set_skill(ctx: Context, args: SetSkill) -> None:
    character, skill = ctx.get(Character, args.character), SKILLS.at(ctx)[args.skill]
    person = person_of(ctx, character)
    skills, certified = person.skills, args.rank and (args.certify or skill.id in person.certified)
    person.certified = [key for key in person.certified if key != skill.id] + ([skill.id] if certified else [])
    skills.pop(skill.id, None)
    if args.rank:
        skills[skill.id] = args.rank if skill.levelled or skill.several else 1
    ctx.describe(f"Set {character}'s {skill.name}")


class Description(Edit[Words]):
    character: Id
    field: Id  # "faith", or a skill that is known several times over.


@root.command("mystic.describe", "Describe a character", who="anyone")
def describe(ctx: Context, args: Description) -> None:
    person = person_of(ctx, ctx.owned(Character, args.character))
    if args.field == "faith":
        person.faith = args.replacing(person.faith)
    elif args.field in person.skills:
        person.topics[args.field] = args.replacing(person.topics.get(args.field, ""))
    else:
        raise Refusal("The character does not have that skill.")


@root.hook
def collect_targets() -> Iterator[Option]:
    for name in LIMITED:
        yield Option(value=f"stat:{name}", label=STATS[name], group="The stats themselves")
    yield Option(value="max_htk", label="Maximum HTK", group="The stats themselves")
    yield Option(value="skill", label="Every skill", group="Checks")
