"""Characters that do not come through the builder: random ones, and those from a file."""

import re
from collections.abc import Iterator

from dropleaf import Character, Choice, Context, FormField, Option
from dropleaf_plugins.creation import Build, Plan, pick
from dropleaf_plugins.inventory import give
from dropleaf_rules.norns.book import part
from dropleaf_rules.norns.character.tables import PEOPLES, SKILLS, dice_of, stand_in
from dropleaf_rules.norns.creation.draft import PEOPLE_STEP, SKILLS_STEP, plugin
from dropleaf_rules.norns.creation.steps import people_options
from dropleaf_rules.norns.fight.arms import ARMOUR, WEAPONS, wares
from dropleaf_rules.norns.needs import CHARACTERISTICS
from dropleaf_rules.norns.scores import Body

arming = part("gear_in_creation", "Random characters come armed.", plugin.id, "norns.gear")

_LUMP = 25  # Points go to skills this many at a time.


@plugin.hook
def collect_npc_fields(ctx: Context) -> Iterator[FormField]:
    yield Choice(name="people", label="People", options=[Option(value="", label="Any"), *people_options(ctx)])
    for name, rows in (("weapon", WEAPONS.at(ctx)), ("armour", ARMOUR.at(ctx))) if ctx.is_on(arming.id) else ():
        options = [Option(value=row.id, label=row.name) for row in rows.values()]
        yield Choice(name=name, label=name.capitalize(), options=[Option(value="", label="None"), *options])


@plugin.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    if step == PEOPLE_STEP[0] and not build.text("people"):
        build.choices["people"] = pick(ctx, people_options(ctx)).value
    elif step == SKILLS_STEP[0]:
        _spend(ctx, build)


def _spend(ctx: Context, build: Build) -> None:
    """What a magic has not taken. One who is armed learns to fight first."""
    left, cap = Plan(ctx, build).budgets["skills"].left, stand_in(ctx, "starting_cap")
    room = {row.id: max(0, cap - row.start) for row in SKILLS.at(ctx).values()}
    weapon = WEAPONS.at(ctx).get(build.text("weapon"))
    first = ["defend", "missile" if weapon.range_metres else "melee"] if weapon else []
    while left > 0 and (unfilled := [skill for skill, points in room.items() if points]):
        skill = first.pop() if first else pick(ctx, unfilled)
        points = min(_LUMP, left, room[skill])
        build.choices[f"on_{skill}"] = build.number(f"on_{skill}") + points
        room[skill] -= points
        left -= points


@arming.hook
def react_built(ctx: Context, build: Build) -> None:
    for ware in filter(None, [build.text("weapon"), build.text("armour")]):
        give(ctx, build.character, wares(ctx)[ware], equipped=True)


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    body = ctx.data(character, Body)
    if (people := PEOPLES.at(ctx).get(body.people)) is None:
        yield f'There is no people called "{body.people[:40]}".'
        return
    for key in sorted((body.skills.keys() - SKILLS.at(ctx).keys()) | (body.rolled.keys() - CHARACTERISTICS.keys())):
        yield f'There is no skill or characteristic called "{key[:40]}".'
    for key, need in CHARACTERISTICS.items() if not body.by_hand else ():
        dice = dice_of(ctx, people, need)
        if (best := _best(dice)) is not None and body.rolled.get(key, 0) > best:
            yield f"{need.label} is {body.rolled[key]}, and {people.name} rolls {dice} for it."


def _best(dice: str) -> int | None:
    """For plain dice, such as 2d6+6."""
    found = re.fullmatch(r"(\d+)d(\d+)([+-]\d+)?", dice.replace(" ", ""))
    return int(found[1]) * int(found[2]) + int(found[3] or 0) if found else None
