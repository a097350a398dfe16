"""Skills on the sheet, and the GM's edits to them."""

from collections.abc import Callable, Iterator

from dropleaf import GM_ONLY, Call, Character, Context, Edit, Figure, Id, Number, Section, Toggle, Widget
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.character.skills import (
    SKILLS,
    Skill,
    Skills,
    rating_breakdown,
    set_rating,
    stored_rating,
)
from dropleaf_rules.percentile.numbers import Percent


def skill_sections(ctx: Context, show: Callable[[Skill], Figure]) -> Iterator[Section]:
    groups: dict[str, list[Widget]] = {}
    for skill in SKILLS.at(ctx).values():
        groups.setdefault(skill.group, []).append(show(skill))
    for order, title in enumerate(sorted(groups), start=20):
        yield Section(id=title.lower(), title=title, order=order, widgets=groups[title])


@book.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if not ctx.is_on("checks"):  # With it, the same figures come with a button to roll them.
        yield from skill_sections(ctx, lambda s: Figure(label=s.name, breakdown=rating_breakdown(ctx, character, s.id)))
    widgets: list[Widget] = [_rating_field(ctx, character, skill) for skill in SKILLS.at(ctx).values()]
    edit = Call(command="percentile.set_dark_sight", args={"character": character.id})
    widgets.append(Toggle(label="Sees in the dark", value=ctx.data(character, Skills).sees_in_the_dark, edit=edit))
    yield Section(id="ratings", title="Edit ratings", order=80, folded=True, widgets=widgets, seen_by=GM_ONLY)


def _rating_field(ctx: Context, character: Character, skill: Skill) -> Number:
    edit = Call(command="percentile.set_rating", args={"character": character.id, "skill": skill.id})
    value = stored_rating(ctx, character, skill.id)
    return Number(label=f"{skill.name} rating", hint=skill.hint, value=value, min=1, max=100, edit=edit)


class NewRating(Edit[Percent]):
    character: Id
    skill: Id


@book.command("percentile.set_rating", "Change a rating")
def change_rating(ctx: Context, args: NewRating) -> None:
    character, skill = ctx.get(Character, args.character), SKILLS.at(ctx)[args.skill]
    old = stored_rating(ctx, character, skill.id)
    new = args.replacing(old)
    ctx.post(f"{character}: {skill.name} set by hand, {old} → {new}", seen_by=character.owners(ctx))
    set_rating(ctx, character, skill.id, new)


class DarkSight(Edit[bool]):
    character: Id


@book.command("percentile.set_dark_sight", "Change who sees in the dark")
def change_dark_sight(ctx: Context, args: DarkSight) -> None:
    ctx.data(ctx.get(Character, args.character), Skills).sees_in_the_dark = args.value
