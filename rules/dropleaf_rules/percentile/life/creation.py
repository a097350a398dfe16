"""The builder: an age, which gives points and changes some skills, and then the points."""

from collections.abc import Iterator

from dropleaf import Character, Choice, Context, Note, Number, Option, Roll, Widget
from dropleaf_plugins.aging import age_of, set_age
from dropleaf_plugins.creation import Budget, Build, Problem, Step, Throw
from dropleaf_rules.percentile.book import book, part
from dropleaf_rules.percentile.character.skills import SKILLS, UNTRAINED, Skills
from dropleaf_rules.percentile.combat.sheet import specialism_field
from dropleaf_rules.percentile.combat.state import Fighter
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.life.tables import ANCIENT, BANDS, TIERS, YOUNGEST, Band, band_at, point_lines
from dropleaf_rules.percentile.numbers import BEST, line, signed

plugin = part("creation", "Age bands, point buy and NPCs in one step.", "creation")

VERY_ANCIENT = "very_ancient"
_USUAL_AGE, _OLDEST = 20, 1000
_FIRST_TIER = "starting"


@book.reacts
def react_percentile_built(ctx: Context, character: Character, build: Build) -> None:
    """A new character has its ratings."""


def band_of(ctx: Context, build: Build) -> Band:
    return band_at(build.number("age", _USUAL_AGE), BANDS.at(ctx))


def spent_on(build: Build, skill: str) -> int:
    return build.number(f"on_{skill}")


def _more_years(ctx: Context, build: Build) -> list[int]:
    """One entry for each time that the character proved very ancient. The rolls go d100, years, d100 and so on."""
    return [int(roll.total) for roll in build.rolls(VERY_ANCIENT)[1::2]] if band_of(ctx, build).id == ANCIENT else []


def _roll_very_ancient(ctx: Context) -> list[Roll]:
    rolls = [ctx.roll("1d100")]
    while rolls[-1].total <= 10:
        rolls += [ctx.roll("1d3*10"), ctx.roll("1d100")]
    return rolls


def budget_of(ctx: Context, build: Build) -> Budget:
    tiers = TIERS.at(ctx)
    tier = tiers.get(build.text("tier")) or tiers[_FIRST_TIER]
    lines = point_lines(band_of(ctx, build), tier, len(_more_years(ctx, build)), figures(ctx), npc=build.npc)
    lines += [line(skill.name, -spent_on(build, skill.id), "Skills") for skill in SKILLS.at(ctx).values()]
    return Budget("points", "Skill points", [each for each in lines if each.amount], lost=True)


def tier_field(ctx: Context, *, npc: bool) -> Choice:
    options = [Option(value=t.id, label=f"{t.name} (+{t.npc if npc else t.pc})") for t in TIERS.at(ctx).values()]
    return Choice(name="tier", label="Experience", options=options, value=_FIRST_TIER)


def _age_parts(ctx: Context, build: Build, band: Band) -> Iterator[Widget | Throw]:
    hint = "The older have more points to spend, and weaker bodies."
    yield Number(name="age", label="Age in years", hint=hint, value=_USUAL_AGE, min=YOUNGEST, max=_OLDEST)
    yield Note(text=f"{band.name}: {band.points} points")
    if changes := [
        f"{row.name} {signed(band.change(row.id))}" for row in SKILLS.at(ctx).values() if band.change(row.id)
    ]:
        yield Note(text=", ".join(changes), tone="muted")
    if band.id == ANCIENT:
        years = _more_years(ctx, build)
        result = f"{sum(years)} years older, with more points" if years else "No older"
        hint = f"Each 10% roll that passes adds {figures(ctx).very_ancient_points} points and 10 to 30 years."
        yield Throw(VERY_ANCIENT, "Very ancient", _roll_very_ancient, result, hint)
    yield tier_field(ctx, npc=build.npc)


def _skill_parts(ctx: Context, build: Build, band: Band) -> Iterator[Widget]:
    split = ", ".join(map(str, band.package))
    yield Note(text=f"A point raises a skill by 1. The book suggests splitting {band.points} as {split}.", tone="muted")
    for skill in sorted(SKILLS.at(ctx).values(), key=lambda skill: skill.group):
        base = band.base(skill.id)
        hint = f"Now {base + spent_on(build, skill.id)}%. {skill.hint}"
        yield Number(name=f"on_{skill.id}", label=f"{skill.name} points", hint=hint, min=0, max=BEST - base)
    yield specialism_field(ctx, "").model_copy(update={"name": "specialism"})


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    band = band_of(ctx, build)
    yield Step("age", "Age", 10, list(_age_parts(ctx, build, band)))
    yield Step("skills", "Skills", 20, list(_skill_parts(ctx, build, band)))


@plugin.hook
def collect_budgets(ctx: Context, build: Build) -> Iterator[Budget]:
    yield budget_of(ctx, build)


@plugin.hook
def collect_problems(ctx: Context, build: Build) -> Iterator[Problem]:
    if not build.npc and (tier := TIERS.at(ctx).get(build.text("tier"))) and tier.id != _FIRST_TIER:
        yield Problem(f"Made as {tier.name.lower()}, with more points than a starting character.", "warning")


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    character, band = build.character, band_of(ctx, build)
    ratings = {skill: min(BEST, band.base(skill) + spent_on(build, skill)) for skill in SKILLS.at(ctx)}
    ratings |= build.basket("typed")
    ctx.data(character, Skills).ratings = {skill: value for skill, value in ratings.items() if value != UNTRAINED}
    ctx.data(character, Fighter).specialism = build.text("specialism")
    set_age(ctx, character, build.number("age", _USUAL_AGE) + sum(_more_years(ctx, build)))
    react_percentile_built(ctx, character, build)


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    for skill in sorted(ctx.data(character, Skills).ratings.keys() - SKILLS.at(ctx).keys()):
        yield f'There is no skill called "{skill[:40]}".'
    if (years := age_of(ctx, character).years) is not None and years < YOUNGEST:
        yield f"A character must be {YOUNGEST} or older."
