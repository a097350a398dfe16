"""Stats, HTK and skills, bought with experience."""

from collections.abc import Iterator

from dropleaf import DAY, Character, Context
from dropleaf_plugins.experience import Advance, Lesson
from dropleaf_rules.mystic.character import SKILLS, STATS, Person, Skill, person_of, stand_in
from dropleaf_rules.mystic.character.body import LIMITED
from dropleaf_rules.mystic.character.skills import SPELLCASTING, TEACHER_LEVEL, UNCERTIFIED_TEACHER_SKILLS
from dropleaf_rules.mystic.experience.costs import HTK_COST, NEW_SKILL_COSTS, STAT_COST, rank_cost, teacher_gain
from dropleaf_rules.mystic.experience.earning import plugin
from dropleaf_rules.mystic.traits.held import held_by, limits_of
from dropleaf_rules.mystic.traits.table import Counts, all_traits, barred_by


@plugin.hook
def collect_advances(ctx: Context, character: Character) -> Iterator[Advance]:
    person, held = person_of(ctx, character), held_by(ctx, character)
    skills = SKILLS.at(ctx).values()
    masteries = sum(_is_uncertified_master(person, skill) for skill in skills)
    for skill in skills:
        if skill.levelled and (rank := person.skills.get(skill.id)):
            needs_certificate = rank + 1 == TEACHER_LEVEL and masteries >= UNCERTIFIED_TEACHER_SKILLS
            closed = "Get it certified first." if needs_certificate and _lacks_certificate(person, skill) else None
            cost = rank_cost(rank) * _dearer(skill, held)
            label = f"{skill.name}, rank {rank + 1}"
            yield Advance(f"rank:{skill.id}", label, cost, "Skill ranks", closed=_barred(ctx, skill, held) or closed)
    yield Advance("htk", "1 more HTK", HTK_COST, "Stats")
    for name, (_, most) in limits_of(ctx, character).items():
        closed = f"It can be {most} at most." if getattr(person, name) >= most else None
        yield Advance(f"stat:{name}", f"{STATS[name]} +1", STAT_COST, "Stats", closed=closed)
    for skill in skills:
        if skill.id != SPELLCASTING and (skill.several or skill.id not in person.skills):
            yield _new_skill(ctx, skill, held)


def _is_uncertified_master(person: Person, skill: Skill) -> bool:
    return skill.levelled and person.skills.get(skill.id, 0) >= TEACHER_LEVEL and _lacks_certificate(person, skill)


def _lacks_certificate(person: Person, skill: Skill) -> bool:
    return skill.id != SPELLCASTING and skill.id not in person.certified


def _dearer(skill: Skill, held: Counts) -> int:
    return 2 if "deafness" in held and "music" in skill.tags else 1


def _barred(ctx: Context, skill: Skill, held: Counts) -> str | None:
    return f"{trait.name} rules it out." if (trait := barred_by(skill, held, all_traits(ctx))) else None


def _new_skill(ctx: Context, skill: Skill, held: Counts) -> Advance:
    difficulty = skill.difficulty
    if "language" in skill.tags:
        difficulty = "hard" if "deafness" in held else "easy" if "natural_linguist" in held else difficulty
    cost = NEW_SKILL_COSTS[difficulty] * _dearer(skill, held)
    hours = stand_in(ctx, f"hours_{difficulty}") * (9 if "photographic_memory" in held else 10) // 10
    seconds = hours * DAY // max(1, stand_in(ctx, "hours_a_day"))
    lesson = Lesson(seconds, hours * stand_in(ctx, "tuition") * 100, teacher_gain(cost))
    hint = f"{hours} hours with a teacher."
    return Advance(f"skill:{skill.id}", skill.name, cost, "New skills", hint, _barred(ctx, skill, held), lesson)


@plugin.hook
def collect_teacher_objections(ctx: Context, teacher: Character, advance: str) -> Iterator[str]:
    kind, _, key = advance.partition(":")
    if kind != "skill" or (skill := SKILLS.at(ctx).get(key)) is None:
        return
    person = person_of(ctx, teacher)
    if not (rank := person.skills.get(key, 0)):
        yield f"{teacher} does not know {skill.name}."
    elif skill.levelled and rank < TEACHER_LEVEL and not {key, "teaching"} <= set(person.certified):
        yield f"To teach {skill.name} takes ten ranks, or certificates in both it and Teaching."


@plugin.hook
def react_advanced(ctx: Context, character: Character, advance: str) -> None:
    person, (kind, _, key) = person_of(ctx, character), advance.partition(":")
    if advance == "htk":
        person.extra_htk += 1
    elif kind == "stat" and key in LIMITED:
        setattr(person, key, getattr(person, key) + 1)
    elif kind in ("rank", "skill") and key in SKILLS.at(ctx):
        person.skills[key] = person.skills.get(key, 0) + 1
