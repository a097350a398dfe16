"""Magic points, and the skills of those who have a magic."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dropleaf import Character, Context, Modifier, Query, Section, Widget
from dropleaf_plugins.checks import Method, Rating, Rolled, collect_abilities, figure
from dropleaf_plugins.magic import TAB, Pool
from dropleaf_rules.norns import skills
from dropleaf_rules.norns.d100 import D100, TAG
from dropleaf_rules.norns.needs import POW
from dropleaf_rules.norns.numbers import line
from dropleaf_rules.norns.powers.plugin import powers
from dropleaf_rules.norns.scores import score
from dropleaf_rules.norns.skills import NewRating, Skill

MAGIC_POINTS = "norns_magic_points"
_NIGHT_HOURS = 6
_SET_SKILL = "norns.set_magic_skill"


@dataclass(frozen=True, slots=True)
class Magic:
    """A type of magic that a character has. With any, it has magic points."""

    label: str
    free: int = 1
    uses_points: bool = True


@powers.collects
def collect_norns_magics(ctx: Context, character: Character) -> Iterable[Magic]:
    """Every sheet asks, so be quick about those with none."""
    return ()


@powers.collects
def collect_norns_skills(ctx: Context, character: Character) -> Iterable[Skill]:
    """The magical skills that it has. Each id starts with "norns_"; list it in `collect_abilities` too."""
    return ()


def overnight(hours: int) -> int:
    """A night's rest restores every point, and a nap none."""
    return 1_000_000 if hours >= _NIGHT_HOURS else 0


@powers.hook
def collect_pools(ctx: Context, character: Character) -> Iterator[Pool]:
    if any(magic.uses_points for magic in collect_norns_magics(ctx, character)):
        yield Pool(MAGIC_POINTS, "Magic points", score(ctx, character, POW), overnight, "Most magic points")


@powers.hook
def collect_norns_free(ctx: Context, character: Character) -> Iterator[Modifier]:
    yield from (line(magic.label, -magic.free) for magic in collect_norns_magics(ctx, character) if magic.free)
    yield from skills.mastery_lines(collect_norns_skills(ctx, character))


@powers.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    if not ability.startswith("norns_"):
        return None
    for skill in collect_norns_skills(ctx, character):
        if skill.id == ability:
            return Rating(skill.label, [line(skill.label, min(skill.value, skill.most))], frozenset({TAG}))
    for each in collect_abilities(ctx):
        if each.id == ability:
            return Rating(each.label, [], frozenset({TAG}), barred=f"{character} has not learned {each.label}.")
    return None


@powers.hook
def decide_method(query: Query) -> Method | None:
    return D100 if TAG in query.tags else None


@powers.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if known := collect_norns_skills(ctx, character):
        widgets: list[Widget] = [figure(ctx, character, skill.id) for skill in known]
        widgets += skills.lowering_buttons(character, known, _SET_SKILL)
        widgets += skills.rating_fields(character, known, _SET_SKILL)
        yield Section(id="norns_magic_skills", title="Magical skills", tab=TAB, order=44, widgets=widgets)


@powers.command(_SET_SKILL, "Change a magical skill", who="anyone")
def set_magic_skill(ctx: Context, args: NewRating) -> None:
    character = ctx.owned(Character, args.character)
    skills.set_rating(ctx, character, collect_norns_skills(ctx, character), args)


@powers.hook
def react_check(ctx: Context, rolled: Rolled) -> None:
    if TAG in rolled.query.tags:
        skills.mark(ctx, rolled, collect_norns_skills(ctx, rolled.query.character))


@powers.hook
def react_session_ended(ctx: Context, character: Character, used: list[str]) -> None:
    if used:
        skills.improve(ctx, character, collect_norns_skills(ctx, character), used)
