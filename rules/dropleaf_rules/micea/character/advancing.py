"""Points from play buy skills at the prices of creation, with no cap."""

from collections.abc import Iterator

from dropleaf import Character, Context
from dropleaf_plugins.experience import Advance, Scheme
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.character.creature import MOST_SCORE, creature_of
from dropleaf_rules.micea.character.skills import (
    NEEDS_SORCERY,
    Training,
    find_skill,
    may_work_sorcery,
    skills,
    training,
)
from dropleaf_rules.micea.numbers import HALVES

plugin = part("experience", "Character points from play, spent on skills.", "experience")

_PREFIX = "skill:"


@plugin.hook
def decide_scheme() -> Scheme:
    return Scheme(unit="CP", categories=["CP tonight (1 to 3)"], per=HALVES)


def _next_level(known: Training) -> int:
    return known.first_level if known.level is None else known.level + 1


@plugin.hook
def collect_advances(ctx: Context, character: Character) -> Iterator[Advance]:
    creature, sorcerer = creature_of(ctx, character), may_work_sorcery(ctx, character)
    everything = [training(ctx, creature, skill) for skill in skills(ctx).values()]
    for known in sorted(everything, key=lambda known: known.level is None):
        skill, level = known.skill, _next_level(known)
        if level <= MOST_SCORE:
            yield Advance(
                _PREFIX + skill.id,
                f"{skill.name} {level}",
                known.cost(level) - known.cost(known.level),
                skill.group,
                f"{known.difficulty.name}. " + ("A new skill." if known.level is None else f"Now {known.level}."),
                closed=NEEDS_SORCERY if skill.sorcerous and not sorcerer else None,
            )


@plugin.hook
def react_advanced(ctx: Context, character: Character, advance: str) -> None:
    if advance.startswith(_PREFIX) and (skill := find_skill(ctx, advance.removeprefix(_PREFIX))):
        creature = creature_of(ctx, character)
        creature.skills[skill.id] = _next_level(training(ctx, creature, skill))
