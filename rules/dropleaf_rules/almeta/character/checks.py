"""Rolls of D100 against a characteristic, with or without a skill.

A skill's ability can name whom it is used on after a colon, and another characteristic after an at sign.
"""

from collections.abc import Iterator
from functools import partial

from dropleaf import (
    EVERYONE,
    Amount,
    Button,
    Character,
    Choice,
    Context,
    FormField,
    Id,
    Model,
    Modifier,
    Option,
    Query,
    Refusal,
    Section,
    Widget,
)
from dropleaf_plugins.checks import Ability, Check, Method, Rating, Rolled, adjustment, modifier_field, prepare
from dropleaf_rules.almeta.book import part
from dropleaf_rules.almeta.character import formulas, influence
from dropleaf_rules.almeta.character.profile import Profile
from dropleaf_rules.almeta.numbers import line
from dropleaf_rules.almeta.tables import CHARACTERISTICS, SKILLS, figures
from dropleaf_rules.almeta.talents.formulas import net_rating

plugin = part("checks", "Rolls D100 against a characteristic and a skill, or to influence someone.", "checks")

NOTICE = "notice"
SENSES = {NOTICE: "Notice something", "spot_ambush": "Spot an ambush", "resist_poison": "Resist poison"}
_STRANGERS = {
    "healer": {"related": "on a related species", "strange": "on any other creature"},
    "husbandry": {"strange": "with any but an ordinary mammal"},
}
_BEST_SURVIVOR = 8


def _skills(ctx: Context) -> Iterator[Ability]:
    for skill in SKILLS.at(ctx).values():
        yield Ability(skill.id, skill.name, skill.group)
        for on, words in _STRANGERS.get(skill.kin, {}).items():
            yield Ability(f"{skill.id}:{on}", f"{skill.name}, {words}", skill.group)


@plugin.hook
def collect_abilities(ctx: Context) -> Iterator[Ability]:
    yield from (Ability(row.id, row.name, "Characteristics") for row in CHARACTERISTICS.at(ctx).values())
    yield from (Ability(key, label, "Senses and saves") for key, label in SENSES.items())
    yield from (Ability(key, label, "Influence") for key, label in influence.APPROACHES.items())
    yield from _skills(ctx)


def base_lines(ctx: Context, profile: Profile, key: str) -> list[Modifier]:
    rules, name = profile.rules, CHARACTERISTICS.at(ctx)[key].name
    label = f"{rules.check_base} + half of {name} {profile.score(key)}"
    return profile.lines(label, lambda facts: formulas.check_base(facts.score(key), rules))


@plugin.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    if row := CHARACTERISTICS.at(ctx).get(ability):
        return Rating(row.name, base_lines(ctx, Profile.of(ctx, character), ability))
    if ability in SENSES:
        return _sense(ctx, Profile.of(ctx, character), ability)
    if ability in influence.APPROACHES:
        return influence.rating(Profile.of(ctx, character), ability)
    use, _, rolled_with = ability.partition("@")
    key, _, on = use.partition(":")
    if (skill := SKILLS.at(ctx).get(key)) is None or (on and on not in _STRANGERS.get(skill.kin, {})):
        return None
    profile = Profile.of(ctx, character)
    lines = base_lines(ctx, profile, rolled_with or skill.rolled_with)
    lines += profile.skill_lines(profile.training(key, on=on))
    return Rating(f"{skill.name}, {_STRANGERS[skill.kin][on]}" if on else skill.name, lines, frozenset({key, use}))


def _sense(ctx: Context, profile: Profile, ability: str) -> Rating:
    if ability == "resist_poison":
        resistance = profile.lines("Poison resistance", lambda facts: facts.value("poison_resistance"))
        return Rating(SENSES[ability], [*base_lines(ctx, profile, "constitution"), *resistance])
    lines, survival = base_lines(ctx, profile, "perception"), net_rating(profile.gifts, "survival_all")
    if ability == "spot_ambush" and abs(survival) == _BEST_SURVIVOR:
        lines.append(line(f"{'Talent' if survival > 0 else 'Liability'}: Survival anywhere", 2 * survival, "2.3.8"))
    return Rating(SENSES[ability], lines, frozenset({NOTICE}))


@plugin.hook
def decide_method(ctx: Context, query: Query) -> Method:
    if query.concerns(influence.ANY):
        return influence.method(ctx, query)
    return Method(100, partial(formulas.grade, rules=figures(ctx)), "%")


@plugin.hook
def react_check(ctx: Context, rolled: Rolled) -> None:
    skill, character = SKILLS.at(ctx).get(rolled.ability.partition("@")[0]), rolled.query.character
    if skill and skill.goods and rolled.result.passed and rolled.mode != "blind":
        quality = Profile.of(ctx, character).training(skill.id).levels.quality
        ctx.card.say(f"What it makes is valued at EL {quality}", tone="muted", seen_by=character.owners(ctx))


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    characteristics = [Option(value=row.id, label=row.name) for row in CHARACTERISTICS.at(ctx).values()]
    fields: list[FormField] = [
        Choice(name="character", label="Character", source="owned"),
        Choice(name="characteristic", label="Characteristic", options=characteristics),
        Choice(
            name="skill",
            label="Skill",
            options=[Option(value=a.id, label=a.label, group=a.group) for a in _skills(ctx)],
        ),
        modifier_field(),
    ]
    pair = Button(label="Roll a skill with another characteristic", submit="Roll", command="almeta.check")
    pair.fields, pair.preview = fields, True
    yield Section(id="checks", title="Checks", tab="Table", widgets=[pair], seen_by=EVERYONE)


class Pairing(Model):
    character: Id
    characteristic: Id
    skill: Id
    modifier: Amount = 0
    without: list[str] = []


def _paired(ctx: Context, args: Pairing) -> Check:
    if not (character := ctx.owned(Character, args.character)).ready:
        raise Refusal(f"{character} is still being made.")
    ability = f"{args.skill}@{args.characteristic}"
    return prepare(ctx, character, ability, extra=adjustment(args.modifier), without=args.without)


@plugin.command("almeta.check", "Roll a skill with a characteristic", who="anyone")
def roll_pair(ctx: Context, args: Pairing) -> None:
    check = _paired(ctx, args)
    character, name = check.query.character, CHARACTERISTICS.at(ctx)[args.characteristic].name
    ctx.post(f"{character} rolls {check.label} with {name}", seen_by=character.audience(ctx))
    check.roll(ctx, check.label)


@plugin.preview("almeta.check")
def preview_pair(ctx: Context, args: Pairing) -> list[Widget]:
    return _paired(ctx, args).preview(ctx)
