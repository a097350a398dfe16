"""Taints, the Magnethi: a die of POW for a gift of the GM's choosing."""

import re
from collections.abc import Iterator

from dropleaf import Button, Character, Choice, Context, Need, Option, Prompt
from dropleaf_plugins.creation import Build, Step
from dropleaf_rules.norns.book import lent, part
from dropleaf_rules.norns.chaos.granting import OneCharacter
from dropleaf_rules.norns.chaos.plugin import plugin as shaping
from dropleaf_rules.norns.chaos.shapes import Shape
from dropleaf_rules.norns.chaos.tables import stand_in
from dropleaf_rules.norns.chaos.things import ready
from dropleaf_rules.norns.chaos.wild import ask_wild
from dropleaf_rules.norns.creation.draft import PEOPLE_STEP, rolled
from dropleaf_rules.norns.needs import POW
from dropleaf_rules.norns.scores import change, characteristic

plugin = lent("chaos_taints", "Chaos taints", "A taint takes 1d6 from POW, and gives a gift and a mark.", shaping.id)
building = part("taint_creation", "A taint can be chosen in the builder.", "norns.creation", plugin.id)

_NAME, _UNFORMED = "Chaos taint", "Its gift is the GM's to choose."


def _taint(character: Character, power: int) -> Shape:
    return Shape(character=character.id, name=_NAME, stage="kept", power=min(1000, power), innate=True)


@plugin.hook
def collect_norns_chaos_gifts(character: Character) -> Iterator[Button]:
    yield Button(label="Taint with chaos", command="norns.taint", args={"character": character.id})


@plugin.command("norns.taint", "Taint with chaos")
def taint(ctx: Context, args: OneCharacter) -> Shape:
    character = ready(ctx.get(Character, args.character))
    roll = ctx.roll("1d6", by=character)
    ctx.post(f"{character} is tainted by chaos", seen_by=character.insiders(ctx)).say("POW lost", roll=roll)
    change(ctx, character, POW, -min(int(roll.total), max(0, characteristic(ctx, character, POW) - 1)))
    shape = ctx.add(_taint(character, characteristic(ctx, character, POW)))
    ask_wild(ctx, shape, max(1, stand_in(ctx, "taint_points")))
    return shape


def _is_tainted(build: Build) -> bool:
    return build.text("taint") == "tainted"


@building.hook
def collect_steps() -> Iterator[Step]:
    options = [
        Option(value="none", label="None"),
        Option(value="tainted", label="Tainted", hint="One d6 fewer for POW, and a gift that the GM chooses"),
    ]
    yield Step(*PEOPLE_STEP, [Choice(name="taint", label="Chaos taint", options=options, value="none")])


def without_a_d6(dice: str) -> str:
    """Never less than 1."""
    if found := re.search(r"\b([1-9][0-9]*)?d6\b", dice):
        count = int(found[1] or 1) - 1
        rest = f"{dice[: found.start()]}{f'{count}d6' if count else 0}{dice[found.end() :]}"
        return rest if count else f"max(1, {rest})"
    return f"max(1, {dice}-1d6)"


@building.hook
def decide_norns_dice(build: Build, need: Need, dice: str) -> str | None:
    return without_a_d6(dice) if need is POW and _is_tainted(build) else None


@building.hook
def react_built(ctx: Context, build: Build) -> None:
    if _is_tainted(build):
        ctx.add(_taint(build.character, rolled(build, POW))).note = _UNFORMED


@building.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    for shape in ctx.all(Shape, of=character):
        if shape.note == _UNFORMED and not ctx.ids(Prompt, of=shape):
            shape.note = ""
            ctx.post(f"{character} is tainted by chaos", seen_by=character.insiders(ctx))
            ask_wild(ctx, shape, max(1, stand_in(ctx, "taint_points")))
