"""Rolling d100 against a stat or a skill.

A stat's rolls are tagged "stat". A skill's are tagged "skill", "by:" and its stat, and with its own tags,
both bare and after "skill:". Weapons share some of the bare ones, so a bonus to skills aims at the latter.
"""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Query
from dropleaf_plugins.checks import Ability, Grade, Method, Rating
from dropleaf_rules.mystic.character.skills import POINTS_PER_RANK, SKILLS
from dropleaf_rules.mystic.character.stats import STATS, rank_in, stat_lines
from dropleaf_rules.mystic.root import part

plugin = part("checks", "Mystic Earth: checks", "Stat saves and skill rolls.", requires=["checks"])

SURE = 5  # At or under this, a check passes whatever its chance.
HOPELESS = 96  # From this up, any roll fails.

# Hardiness saves against one kind of harm, so that the GM can ask for them and traits can aim at them.
HAZARDS = {
    "disease": ("disease", {"disease"}),
    "poison": ("poison", {"poison"}),
    "swallowed_poison": ("swallowed poison", {"poison", "swallowed"}),
    "cold": ("cold", {"cold"}),
    "heat": ("heat", {"heat"}),
    "sleep": ("sleep", {"sleep"}),
}


def is_save(query: Query) -> bool:
    return query.target == "save" or query.concerns("magic_save") or (query.target == "check" and "stat" in query.tags)


def skill_passes(chance: int, roll: int) -> bool:
    return roll <= chance and roll < HOPELESS


def check_passes(chance: int, roll: int) -> bool:
    """Attacks, defences, castings and saves."""
    return roll <= SURE or skill_passes(chance, roll)


def _grade_check(chance: int, roll: int) -> Grade:
    return "success" if check_passes(chance, roll) else "failure"


def _grade_skill(chance: int, roll: int) -> Grade:
    return "success" if skill_passes(chance, roll) else "failure"


CERTAIN = Method(100, lambda chance, roll: "success", "%")
IMPOSSIBLE = Method(100, lambda chance, roll: "failure", "%")
BY_LUCK = Method(100, lambda chance, roll: _grade_check(0, roll), "%")
_CHECK = Method(100, _grade_check, "%")
_SKILL = Method(100, _grade_skill, "%")


@plugin.hook
def collect_abilities(ctx: Context) -> Iterator[Ability]:
    yield from (Ability(key, label, "Stats") for key, label in STATS.items())
    yield from (Ability(f"against_{key}", f"Hardiness against {text}", "Saves") for key, (text, _) in HAZARDS.items())
    yield from (Ability(skill.id, skill.name, "Skills") for skill in SKILLS.at(ctx).values() if skill.levelled)


@plugin.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    if ability in STATS:
        return Rating(STATS[ability], stat_lines(ctx, character, ability), frozenset({"stat"}))
    if ability.startswith("against_") and (hazard := HAZARDS.get(ability.removeprefix("against_"))):
        lines = stat_lines(ctx, character, "hardiness")
        return Rating(f"Hardiness against {hazard[0]}", lines, frozenset({"stat", "hardiness", *hazard[1]}))
    skill = SKILLS.at(ctx).get(ability)
    if skill is None or not skill.levelled:
        return None
    lines = stat_lines(ctx, character, skill.stat)
    if rank := rank_in(ctx, character, skill.id):
        label = f"{skill.name}, {rank} rank{'s' * (rank != 1)}"
        lines.append(Modifier(label=label, amount=POINTS_PER_RANK * rank, fixed=True))
    barred = f"{skill.name} cannot be tried untrained." if skill.difficulty == "hard" and not rank else None
    tags = {"skill", f"by:{skill.stat}", *skill.tags, *(f"skill:{tag}" for tag in skill.tags)}
    return Rating(skill.name, lines, frozenset(tags), barred)


@plugin.hook
def decide_method(query: Query) -> Method:
    return _SKILL if query.target == "check" and "skill" in query.tags else _CHECK
