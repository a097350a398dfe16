"""Skills rise by use. Points to spend come only from growing older, or from the GM."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import (
    Character,
    Choice,
    Context,
    Data,
    Figure,
    FormField,
    Id,
    Json,
    Model,
    Number,
    Option,
    Question,
    Section,
    Seen,
)
from dropleaf_plugins.checks import Rolled
from dropleaf_plugins.experience import Advance, Scheme, experience_of, mark_used
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.character.skills import SKILLS, set_rating, stored_rating
from dropleaf_rules.percentile.life.tables import RANKS, rank_of
from dropleaf_rules.percentile.numbers import BEST

plugin = part("experience", "Skills that were used rise at the end of a session.", "experience")

_STEPS = (1, 5)


@plugin.data(Character)
class UnseenMarks(Data):
    """From rolls that the player does not know of. A mark on the sheet would give them away."""

    skills: Annotated[list[str], Seen.NOBODY] = []


@plugin.hook
def decide_scheme() -> Scheme:
    return Scheme(unit="skill points")


@plugin.hook
def react_check(ctx: Context, rolled: Rolled) -> None:
    character, skill = rolled.query.character, rolled.ability
    if rolled.mode != "blind" and not rolled.query.concerns("unawares"):
        react_percentile_skill_used(ctx, character, skill)
    elif character.party and skill not in (unseen := ctx.data(character, UnseenMarks).skills):
        unseen.append(skill)


@plugin.hook
def react_percentile_skill_used(ctx: Context, character: Character, skill: str) -> None:
    if character.party:
        mark_used(ctx, character, skill)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if character.party:
        used = experience_of(ctx, character).used
        names = ", ".join(skill.name for skill in SKILLS.at(ctx).values() if skill.id in used)
        marked = Figure(label="Used this session", text=names or "Nothing yet")
        yield Section(id="experience", title="Experience", widgets=[marked])


class Marked(Model):
    character: Id
    skills: list[str]


def _most(ctx: Context, character: Character, skill: str) -> int:
    return rank_of(stored_rating(ctx, character, skill), RANKS.at(ctx)).most


@plugin.hook
def react_session_ended(ctx: Context, character: Character, used: list[str]) -> None:
    unseen = ctx.data(character, UnseenMarks)
    marked, unseen.skills = {*used, *unseen.skills}, []
    skills = [s for s in SKILLS.at(ctx).values() if s.id in marked and stored_rating(ctx, character, s.id) < BEST]
    if not skills:
        return
    ways = [Option(value="roll", label="Roll for each"), Option(value="chosen", label="Use my figures")]
    fields: list[FormField] = [Choice(name="how", label="Rises", options=ways)]
    for skill in skills:
        most = _most(ctx, character, skill.id)
        hint = f"Now {stored_rating(ctx, character, skill.id)}%. At most +{most}."
        fields.append(Number(name=f"by_{skill.id}", label=skill.name, hint=hint, value=1, min=1, max=most))
    title = f"{character}: raise the skills that were used"
    question = Question(id="rises", title=title, fields=fields, character=character.id, gm=True)
    ctx.ask(question, raise_marked, Marked(character=character.id, skills=[skill.id for skill in skills]))


@plugin.answer
def raise_marked(ctx: Context, marked: Marked, values: Json) -> None:
    character = ctx.get(Character, marked.character)
    ctx.post(f"{character} improves", seen_by=character.owners(ctx))
    for skill in [each for each in marked.skills if each in SKILLS.at(ctx)]:
        most = _most(ctx, character, skill)
        roll = ctx.roll(f"1d{most}") if values["how"] == "roll" and most > 1 else None
        _raise(ctx, character, skill, int(roll.total) if roll else min(most, values[f"by_{skill}"]))
        ctx.card.lines[-1].roll = roll


def _raise(ctx: Context, character: Character, skill: str, by: int) -> None:
    before = stored_rating(ctx, character, skill)
    set_rating(ctx, character, skill, after := min(BEST, before + by))
    ctx.card.say(f"{SKILLS.at(ctx)[skill].name} {before} → {after}", tone="good")


@plugin.hook
def collect_advances(ctx: Context, character: Character) -> Iterator[Advance]:
    for skill in SKILLS.at(ctx).values():
        now = stored_rating(ctx, character, skill.id)
        for by in _STEPS:
            closed = f"A rating stops at {BEST}." if now + by > BEST else None
            yield Advance(f"{skill.id}+{by}", f"{skill.name} +{by}", by, skill.group, f"Now {now}.", closed)


@plugin.hook
def react_advanced(ctx: Context, character: Character, advance: str) -> None:
    skill, _, by = advance.rpartition("+")
    if skill in SKILLS.at(ctx) and by in map(str, _STEPS):
        _raise(ctx, character, skill, int(by))
