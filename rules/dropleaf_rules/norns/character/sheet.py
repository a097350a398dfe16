"""Characteristics and skills on the sheet, the GM's edits to them, and what other rules read of them."""

from collections.abc import Iterator
from functools import partial

from dropleaf import (
    GM_ONLY,
    Attribute,
    Call,
    Character,
    Choice,
    Context,
    Edit,
    Figure,
    Id,
    Modifier,
    Number,
    Option,
    Refusal,
    Section,
    Stat,
    Widget,
)
from dropleaf_plugins import combat
from dropleaf_rules.norns import skills
from dropleaf_rules.norns.book import book
from dropleaf_rules.norns.character.tables import PEOPLES, SKILLS, people_of
from dropleaf_rules.norns.free import free_left
from dropleaf_rules.norns.needs import CHARACTERISTICS, INT, POW
from dropleaf_rules.norns.numbers import Score, sanity
from dropleaf_rules.norns.scores import Body, characteristic, score, target_of
from dropleaf_rules.norns.skills import NewRating, Skill

_SET_SKILL = "norns.set_skill"
_STATS = [
    Stat(need.id, need.label, need.average, need.like, partial(characteristic, need=need))
    for need in CHARACTERISTICS.values()
]


def skills_of(ctx: Context, character: Character) -> list[Skill]:
    ratings = ctx.data(character, Body).skills
    return [
        Skill(row.id, row.name, ratings.get(row.id, row.start), partial(ratings.__setitem__, row.id))
        for row in SKILLS.at(ctx).values()
    ]


@book.hook
def collect_stats() -> list[Stat]:
    return _STATS


@book.hook
def collect_targets() -> Iterator[Option]:
    for need in CHARACTERISTICS.values():
        yield Option(value=target_of(need), label=need.label, group="Characteristics")


@book.hook
def collect_attributes(ctx: Context, character: Character) -> Iterator[Attribute]:
    for need in CHARACTERISTICS.values():
        yield Attribute(name=need.label.lower(), value=characteristic(ctx, character, need))


@book.hook
def decide_norns_associations(ctx: Context, character: Character) -> int:
    return people_of(ctx, character).associations


@book.hook
def collect_norns_free(ctx: Context, character: Character) -> Iterator[Modifier]:
    return skills.mastery_lines(skills_of(ctx, character))


@book.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    known = skills_of(ctx, character)
    widgets: list[Widget] = [Figure(label="People", text=people_of(ctx, character).name)]
    widgets += [Figure(label=need.label, breakdown=score(ctx, character, need)) for need in CHARACTERISTICS.values()]
    mind = sanity(characteristic(ctx, character, POW), characteristic(ctx, character, INT))
    widgets.append(Figure(label="SAN", text=f"{mind}%"))
    yield Section(id="characteristics", title="Characteristics", order=20, widgets=widgets)
    if not ctx.is_on("checks"):  # With it, the same figures come with a button to roll them.
        widgets = [Figure(label=skill.label, text=f"{skill.value}%") for skill in known]
        yield Section(id="skills", title="Skills", order=25, widgets=widgets)
    if widgets := list(skills.lowering_buttons(character, known, _SET_SKILL)):
        yield Section(id="masteries", title="Masteries", order=36, widgets=widgets)
    widgets = [*_edits(ctx, character), *skills.rating_fields(character, known, _SET_SKILL)]
    yield Section(id="ratings", title="Edit figures", order=80, folded=True, widgets=widgets, seen_by=GM_ONLY)


def _edits(ctx: Context, character: Character) -> Iterator[Widget]:
    body = ctx.data(character, Body)
    options = [Option(value=people.id, label=people.name) for people in PEOPLES.at(ctx).values()]
    edit = Call(command="norns.set_people", args={"character": character.id})
    yield Choice(label="Change people", options=options, value=body.people, edit=edit)
    for need in CHARACTERISTICS.values():
        edit = Call(command="norns.set_score", args={"character": character.id, "characteristic": need.id})
        value = body.rolled.get(need.id, need.average)
        yield Number(label=f"{need.label} as rolled", value=value, min=1, max=200, edit=edit)


@book.command(_SET_SKILL, "Change a skill", who="anyone")
def set_skill(ctx: Context, args: NewRating) -> None:
    character = ctx.owned(Character, args.character)
    skills.set_rating(ctx, character, skills_of(ctx, character), args)


class NewScore(Edit[Score]):
    character: Id
    characteristic: Id


@book.command("norns.set_score", "Change a characteristic")
def set_score(ctx: Context, args: NewScore) -> None:
    character = ctx.get(Character, args.character)
    if (need := CHARACTERISTICS.get(args.characteristic)) is None:
        raise Refusal(f'There is no characteristic called "{args.characteristic[:40]}".', code="invalid")
    body, health = ctx.data(character, Body), combat.health_of(ctx, character)
    old = body.rolled.get(need.id, need.average)
    body.rolled[need.id], body.by_hand = args.replacing(old), True
    ctx.post(f"{character}: {need.label} {old} → {args.value}, set by hand", seen_by=character.owners(ctx))
    if ctx.is_on(combat.plugin.id):
        combat.settle(ctx, character, health)


class NewPeople(Edit[Id]):
    character: Id


@book.command("norns.set_people", "Change a character's people")
def set_people(ctx: Context, args: NewPeople) -> None:
    character = ctx.get(Character, args.character)
    body, before = ctx.data(character, Body), free_left(ctx, character)
    people = PEOPLES.at(ctx)[args.replacing(body.people)]
    body.people, body.by_hand = people.id, True
    if (left := free_left(ctx, character)) is not None and left < min(0, before or 0):
        raise Refusal(f"As {people.name}, {character} would overspend FREE by {-left}. Give something up first.")
    ctx.post(f"{character} is now: {people.name}", seen_by=character.owners(ctx))
