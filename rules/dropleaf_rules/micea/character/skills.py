"""Skills: the level a character has in each, and what the next would cost."""

from collections.abc import Mapping
from dataclasses import dataclass

from dropleaf import Character, Context, Modifier, Refusal
from dropleaf_plugins.advantages import copies
from dropleaf_rules.micea.character import formulas
from dropleaf_rules.micea.character.creature import Creature
from dropleaf_rules.micea.numbers import line
from dropleaf_rules.micea.tables import DIFFICULTIES, RACES, SKILLS, Difficulty, Figures, Skill, figures

NEEDS_SORCERY = "Needs the Sorcery advantage."
_LANGUAGE = "Language: "


def skills(ctx: Context) -> Mapping[str, Skill]:
    """With one Writing skill for each language."""
    rows = SKILLS.at(ctx)
    found = {}
    for skill in rows.values():
        if not skill.per_language:
            found[skill.id] = skill
            continue
        for tongue in (each for each in rows.values() if each.name.startswith(_LANGUAGE)):
            key = f"{skill.id}_{tongue.id.removeprefix('language_')}"
            name = f"{skill.name}: {tongue.name.removeprefix(_LANGUAGE)}"
            found[key] = skill.model_copy(update={"id": key, "name": name})
    return found


def find_skill(ctx: Context, key: str) -> Skill | None:
    skill = SKILLS.at(ctx).get(key)
    return skill if skill and not skill.per_language else skills(ctx).get(key)


def known_skill(ctx: Context, key: str) -> Skill:
    if (skill := find_skill(ctx, key)) is None:
        raise Refusal(f'There is no skill called "{key[:40]}".', code="invalid")
    return skill


@dataclass(frozen=True, slots=True)
class Training:
    """One skill, as it stands for one character."""

    skill: Skill
    difficulty: Difficulty
    stat: int
    native: bool
    bought: int | None
    figures: Figures

    @property
    def first_level(self) -> int:
        return self.stat if self.native else max(1, formulas.initial_level(self.difficulty, self.stat))

    @property
    def level(self) -> int | None:
        """None if it has not been learned."""
        return max(self.stat, self.bought or 0) if self.native else self.bought

    def cost(self, level: int | None) -> int:
        """In half points, from nothing."""
        if level is None:
            return 0
        if self.native:
            return formulas.raising_cost(self.difficulty, self.stat, level, self.figures)
        return formulas.skill_cost(self.difficulty, self.stat, level, self.figures)

    def line(self) -> Modifier:
        if self.level is None:
            return line(f"{self.skill.name}, untrained", formulas.unbought_level(self.difficulty, self.stat))
        return line(self.skill.name, self.level)


def training(ctx: Context, creature: Creature, skill: Skill) -> Training:
    return Training(
        skill,
        DIFFICULTIES.at(ctx)[skill.difficulty],
        creature.score(ctx, skill.based_on),
        native=RACES.at(ctx)[creature.race].language == skill.id,
        bought=creature.skills.get(skill.id),
        figures=figures(ctx),
    )


def learned(ctx: Context, creature: Creature) -> list[Training]:
    """By name, with the native language."""
    native = find_skill(ctx, RACES.at(ctx)[creature.race].language)
    found = {key: known_skill(ctx, key) for key in creature.skills} | ({native.id: native} if native else {})
    return [training(ctx, creature, skill) for skill in sorted(found.values(), key=lambda skill: skill.name)]


def may_work_sorcery(ctx: Context, character: Character) -> bool:
    return not ctx.is_on("advantages") or copies(ctx, character, formulas.SORCERY) > 0
