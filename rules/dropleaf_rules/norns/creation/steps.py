"""The builder: a people, the dice, skills, ties and coins. Each magic adds its own part."""

from collections.abc import Iterator

from dropleaf import Character, Choice, Context, Need, Note, Option, Widget
from dropleaf_plugins.creation import Budget, Build, Plan, Problem, Step, Throw
from dropleaf_rules.norns import free
from dropleaf_rules.norns.character.tables import PEOPLES, SKILLS, People, dice_of, stand_in
from dropleaf_rules.norns.creation.draft import (
    MAGIC_STEP,
    PEOPLE_STEP,
    SKILLS_STEP,
    decide_norns_dice,
    free_budget,
    people_in,
    plugin,
    rolled,
    skill_budget,
    skill_field,
)
from dropleaf_rules.norns.free.budget import LABELS, Label, starting_free, starting_line, tie_lines
from dropleaf_rules.norns.free.sheet import tie_fields
from dropleaf_rules.norns.needs import CHARACTERISTICS, CON, INT, POW, SIZ
from dropleaf_rules.norns.numbers import BEST_SKILL, hit_points, line, sanity
from dropleaf_rules.norns.scores import Body


@plugin.reacts
def react_norns_built(ctx: Context, character: Character, build: Build) -> None:
    """A new character has its characteristics and skills."""


def _option(people: People) -> Option:
    hint = f"FREE {starting_free(people.associations)}" + (f": {people.runes}" if people.runes else "")
    return Option(value=people.id, label=people.name, hint=hint)


def people_options(ctx: Context) -> list[Option]:
    return [_option(people) for people in PEOPLES.at(ctx).values() if people.playable and people.associations]


def _throw(ctx: Context, build: Build, need: Need) -> Throw:
    dice = dice_of(ctx, people_in(ctx, build), need)
    dice = decide_norns_dice(ctx, build, need, dice) or dice
    result = str(rolled(build, need)) if need.id in build.rolled else None
    return Throw(need.id, need.label, dice, result, dice, locks=["people", "taint"] if need is POW else ["people"])


def _labels(build: Build) -> list[Label]:
    return [key for key in LABELS if key in build.several("magics")]


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    yield Step(*PEOPLE_STEP, [Choice(name="people", label="People", options=people_options(ctx), value="human")])
    parts: list[Widget | Throw] = [_throw(ctx, build, need) for need in CHARACTERISTICS.values()]
    if all(key in build.rolled for key in CHARACTERISTICS):
        health, power = hit_points(rolled(build, CON), rolled(build, SIZ)), rolled(build, POW)
        parts.append(Note(text=f"Hit points {health}, magic points {power}, SAN {sanity(power, rolled(build, INT))}%."))
    yield Step("characteristics", "Characteristics", 20, parts)
    advice = f"A point raises a skill by 1%, up to {stand_in(ctx, 'starting_cap')}%. Magic takes the same points."
    fields = [skill_field(ctx, build, f"on_{row.id}", row.name, row.start) for row in SKILLS.at(ctx).values()]
    yield Step(*SKILLS_STEP, [Note(text=advice, tone="muted"), *fields])
    yield Step(*MAGIC_STEP, [])
    if ctx.is_on(free.plugin.id):
        yield Step("runes", "Runes", 55, tie_fields(ctx, free.Ties()))


@plugin.hook
def collect_budgets(ctx: Context, build: Build) -> Iterator[Budget]:
    yield Budget("skills", "Skill points", [line("A new character", stand_in(ctx, "skill_points"))])
    rows = SKILLS.at(ctx).values()
    yield skill_budget((row.name, build.number(f"on_{row.id}")) for row in rows)
    masteries = [row for row in rows if row.start + build.number(f"on_{row.id}") > free.FREE_SKILL]
    lines = [starting_line(max(1, people_in(ctx, build).associations))]
    lines += [line(f"{row.name} over {free.FREE_SKILL}%", -1) for row in masteries]
    yield from free_budget(ctx, build, [*lines, *tie_lines(ctx, build.several("runes"), _labels(build))])


@plugin.hook
def collect_problems(ctx: Context, build: Build) -> Iterator[Problem]:
    budgets = Plan(ctx, build).budgets
    if (left := budgets["skills"].left) > 0:
        yield Problem(f"Skill points that are not spent will be lost: {left}.", "warning")
    if "free" in budgets and budgets["free"].left == 0:
        yield Problem("With no FREE left, this character is bound to set patterns.", "warning")


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    body = ctx.data(build.character, Body)
    body.people = people_in(ctx, build).id
    body.rolled = {key: rolled(build, need) for key, need in CHARACTERISTICS.items()}
    for row in SKILLS.at(ctx).values():
        body.skills[row.id] = min(BEST_SKILL, row.start + build.number(f"on_{row.id}"))
    if ctx.is_on(free.plugin.id):
        ties = ctx.data(build.character, free.Ties)
        ties.runes, ties.magics = build.several("runes"), _labels(build)
    react_norns_built(ctx, build.character, build)
