"""Whether a character from a file could have been built, and then advanced."""

from collections.abc import Iterator

from dropleaf import Character, Context, total
from dropleaf_plugins.experience import experience_of
from dropleaf_rules.micea.character.creature import creature_of
from dropleaf_rules.micea.character.skills import NEEDS_SORCERY, learned, may_work_sorcery
from dropleaf_rules.micea.creation.draft import plugin, point_lines
from dropleaf_rules.micea.numbers import points
from dropleaf_rules.micea.tables import ATTRIBUTES, TRAITS, figures


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    creature, rules, experience = creature_of(ctx, character), figures(ctx), experience_of(ctx, character)
    for key in (creature.attributes.keys() - ATTRIBUTES.at(ctx).keys()) | (
        creature.traits.keys() - TRAITS.at(ctx).keys()
    ):
        yield f'There is no attribute or trait called "{key[:40]}".'
    for key, row in ATTRIBUTES.at(ctx).items():
        if not rules.least_attribute <= creature.bought(key) <= rules.most_attribute:
            yield f"{row.name} must be bought at {rules.least_attribute} to {rules.most_attribute}."
    for known in learned(ctx, creature):
        name, level = known.skill.name, known.level or 0
        if level < known.first_level:
            yield f"{name} starts at {known.first_level}, so it cannot be {level}."
        if level > max(known.first_level, rules.starting_skill_cap) and experience.earned <= 0:
            yield f"{name} is {level}, and a new character's skills stop at {rules.starting_skill_cap}."
        if known.skill.sorcerous and not may_work_sorcery(ctx, character):
            yield f"{name}: {NEEDS_SORCERY}"
    if (left := total(point_lines(ctx, creature)) + experience.earned - experience.balance) < 0:
        yield f"It has spent {points(-left)} more than it ever had."
