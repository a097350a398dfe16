"""Skills rise by use, when the GM ends the adventure's session."""

from collections.abc import Iterator

from dropleaf import Character, Context, Figure, Section
from dropleaf_plugins.checks import Rolled, collect_abilities
from dropleaf_plugins.experience import Scheme, experience_of
from dropleaf_rules.norns import skills
from dropleaf_rules.norns.book import part
from dropleaf_rules.norns.character.sheet import skills_of

plugin = part("experience", "Skills that were used may rise when an adventure ends.", "experience")


@plugin.hook
def decide_scheme() -> Scheme:
    return Scheme(has_points=False)


@plugin.hook
def react_check(ctx: Context, rolled: Rolled) -> None:
    skills.mark(ctx, rolled, skills_of(ctx, rolled.query.character))


@plugin.hook
def react_session_ended(ctx: Context, character: Character, used: list[str]) -> None:
    skills.improve(ctx, character, skills_of(ctx, character), used)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if character.party:
        used = experience_of(ctx, character).used
        names = ", ".join(each.label for each in collect_abilities(ctx) if each.id in used)
        marked = Figure(label="Used this adventure", text=names or "Nothing yet")
        yield Section(id="experience", title="Experience", widgets=[marked])
