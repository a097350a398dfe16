"""An NPC in one step: an age band and its package, or any figures that the GM types."""

import re
from collections.abc import Iterator

from dropleaf import Character, Choice, Context, FormField, Option, Refusal, Text
from dropleaf_plugins.creation import Build, pick
from dropleaf_plugins.inventory import give
from dropleaf_rules.percentile.character.skills import SKILLS
from dropleaf_rules.percentile.gear.tables import ARMOUR, WEAPONS
from dropleaf_rules.percentile.gear.wares import wares
from dropleaf_rules.percentile.life.creation import band_of, budget_of, plugin, spent_on, tier_field
from dropleaf_rules.percentile.life.tables import BANDS, by_age
from dropleaf_rules.percentile.numbers import BEST

_FIGURE = re.compile(r"(.*?)[\s:=]*([0-9]{1,9})%?")
_LAST_BAND_YEARS = 10
_LUMP = 25  # Points beyond the package go to skills this many at a time.


@plugin.hook
def collect_npc_fields(ctx: Context) -> Iterator[FormField]:
    bands = [Option(value=band.id, label=f"{band.name} ({band.from_age} and up)") for band in by_age(BANDS.at(ctx))]
    skills = [Option(value=skill.id, label=skill.name) for skill in SKILLS.at(ctx).values()]
    yield Choice(name="band", label="Age band", options=[Option(value="", label="Any"), *bands])
    yield tier_field(ctx, npc=True)
    yield Choice(name="best", label="Best at", options=[Option(value="", label="Anything"), *skills])
    hint = "Such as: melee 60, stamina 40. These stand, whatever they would cost."
    yield Text(name="figures", label="Your own ratings", hint=hint, max_length=500)
    if ctx.is_on("inventory"):
        for name, rows in (("weapon", WEAPONS.at(ctx).values()), ("armour", ARMOUR.at(ctx).values())):
            options = [Option(value="", label="None"), *(Option(value=row.id, label=row.name) for row in rows)]
            yield Choice(name=name, label=name.capitalize(), options=options)


@plugin.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    if step == "age":
        _choose_age(ctx, build)
    elif step == "skills":
        _spend(ctx, build)
        for skill, value in _typed(ctx, build.text("figures")):
            build.put("typed", skill, value)


def _choose_age(ctx: Context, build: Build) -> None:
    bands = by_age(BANDS.at(ctx))
    band = BANDS.at(ctx).get(build.text("band")) or pick(ctx, bands)
    end = next((each.from_age for each in bands if each.from_age > band.from_age), band.from_age + _LAST_BAND_YEARS)
    build.choices["age"] = pick(ctx, range(band.from_age, min(end, 1001)))


def _spend(ctx: Context, build: Build) -> None:
    band, left = band_of(ctx, build), budget_of(ctx, build).left
    room = {skill: BEST - band.base(skill) for skill in SKILLS.at(ctx)}
    package, best = sorted(band.package), build.text("best")
    while left > 0 and (unfilled := [skill for skill, points in room.items() if points]):
        untouched = [skill for skill in unfilled if not spent_on(build, skill)] if package else []
        skill, best = best if best in unfilled else pick(ctx, untouched or unfilled), ""
        points = min(package.pop() if package else _LUMP, left, room[skill])
        build.choices[f"on_{skill}"] = spent_on(build, skill) + points
        room[skill] -= points
        left -= points


def _typed(ctx: Context, text: str) -> Iterator[tuple[str, int]]:
    ids = {skill.name.casefold(): skill.id for skill in SKILLS.at(ctx).values()}
    for entry in filter(None, map(str.strip, re.split("[,;]", text))):
        if (found := _FIGURE.fullmatch(entry)) is None or found[1].casefold() not in ids:
            raise Refusal(f'Write a skill and its rating, such as "melee 60", not "{entry[:40]}".', code="invalid")
        if not 1 <= int(found[2]) <= BEST:
            raise Refusal(f"{found[1].capitalize()} must be from 1 to {BEST}.", code="invalid")
        yield ids[found[1].casefold()], int(found[2])


@plugin.hook
def react_percentile_built(ctx: Context, character: Character, build: Build) -> None:
    for ware in filter(None, [build.text("weapon"), build.text("armour") and f"{build.text('armour')}_suit"]):
        give(ctx, character, wares(ctx)[ware], equipped=True)
