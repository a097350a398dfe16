"""Rolls of a d20: at or under a skill or attribute, and strictly under a trait or passion."""

from collections.abc import Iterator
from functools import partial

from dropleaf import Button, Character, Choice, Context, FormField, Modifier, Option, Query, Section
from dropleaf_plugins.checks import Ability, Method, Rating, Rolled, figure, modifier_field
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.character.creature import Creature, attribute_breakdown, creature_of, score
from dropleaf_rules.micea.character.formulas import PAIR_TOTAL, skill_grade, trait_grade
from dropleaf_rules.micea.character.sheet import passion_id, rolled_sections
from dropleaf_rules.micea.character.skills import NEEDS_SORCERY, find_skill, may_work_sorcery, skills, training
from dropleaf_rules.micea.numbers import line, up
from dropleaf_rules.micea.tables import ATTRIBUTES, RACES, TRAITS

plugin = part("checks", "Rolls a d20 against a skill, an attribute, a trait or a passion.", "checks")

DODGE = "dodge"
_FEELING = "feeling"
_SKILL_ROLL = Method(sides=20, grade=skill_grade)
_TRAIT_ROLL = Method(sides=20, grade=trait_grade, note="Roll under it, not at it.")


def _traits(ctx: Context, creature: Creature) -> dict[str, tuple[str, int]]:
    found = {}
    for pair in TRAITS.at(ctx).values():
        left = creature.left_trait(pair.id)
        found[f"trait:{pair.name.lower()}"] = (pair.name, left)
        found[f"trait:{pair.opposite.lower()}"] = (pair.opposite, PAIR_TOTAL - left)
    return found


def _passions(ctx: Context) -> dict[str, str]:
    return {passion_id(name): name for race in RACES.at(ctx).values() for name in race.passion_dice()}


@plugin.hook
def collect_abilities(ctx: Context) -> Iterator[Ability]:
    yield from (Ability(row.id, row.name, "Attributes") for row in ATTRIBUTES.at(ctx).values())
    yield Ability(DODGE, "Dodge", "Attributes")
    yield from (Ability(skill.id, skill.name, f"{skill.group} skills") for skill in skills(ctx).values())
    yield from (Ability(key, name, "Traits") for key, (name, _) in _traits(ctx, Creature()).items())
    yield from (Ability(key, name, "Passions") for key, name in sorted(_passions(ctx).items()))


@plugin.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    creature = creature_of(ctx, character)
    if row := ATTRIBUTES.at(ctx).get(ability):
        lines = attribute_breakdown(ctx, character, ability).modifiers
        return Rating(row.name, [each.model_copy(update={"fixed": True}) for each in lines])
    if ability == DODGE:
        return Rating("Dodge", [line("Half of DEX", up(score(ctx, character, "dexterity"), 2))])
    if ability.startswith(("trait:", "passion:")):
        return _feeling(ctx, character, ability)
    if (skill := find_skill(ctx, ability)) is None:
        return None
    known, barred = training(ctx, creature, skill), None
    if skill.sorcerous and known.level is None:
        barred = f"{skill.name} cannot be tried untrained."
    elif skill.sorcerous and not may_work_sorcery(ctx, character):
        barred = f"{skill.name}: {NEEDS_SORCERY}"
    return Rating(skill.name, [known.line()], frozenset({"skill"}), barred)


def _feeling(ctx: Context, character: Character, ability: str) -> Rating | None:
    creature, tags = creature_of(ctx, character), frozenset({_FEELING})
    held = _traits(ctx, creature) | {passion_id(name): (name, value) for name, value in creature.passions.items()}
    if ability in held:
        name, value = held[ability]
        return Rating(name, [Modifier(label=name, amount=value, fixed=True)], tags)
    lacking = _passions(ctx).get(ability)
    return Rating(lacking, [], tags, f"{character} has no such passion.") if lacking else None


@plugin.hook
def decide_method(query: Query) -> Method:
    return _TRAIT_ROLL if query.concerns(_FEELING) else _SKILL_ROLL


@plugin.hook
def react_check(ctx: Context, rolled: Rolled) -> None:
    character = rolled.query.character
    if rolled.query.concerns(_FEELING) and rolled.mode != "blind":
        advice = "It prevails" if rolled.result.passed else "It does not prevail"
        seen_by = character.audience(ctx) if rolled.mode == "open" else character.owners(ctx)
        ctx.card.say(f"{advice}. This is advice: the player decides.", tone="muted", seen_by=seen_by)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    yield from rolled_sections(ctx, character, partial(figure, ctx, character))
    traits = _traits(ctx, creature_of(ctx, character))
    options = [Option(value=key, label=name) for key, (name, _) in traits.items()]
    fields: list[FormField] = [Choice(name="ability", label="Trait", options=options), modifier_field()]
    roll = Button(label="Roll a trait", submit="Roll", command="check.roll", args={"character": character.id})
    roll.fields, roll.preview = fields, True
    yield Section(id="personality", title="Personality", tab="Traits", order=44, widgets=[roll])
