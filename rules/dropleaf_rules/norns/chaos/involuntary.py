"""Involuntary shaping: the untrained, facing death near chaos, may be remade by it."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import Button, Character, Context, Number, Refusal, Toggle
from dropleaf_plugins import combat
from dropleaf_plugins.magic import has_combat
from dropleaf_rules.norns.book import lent
from dropleaf_rules.norns.chaos.granting import OneCharacter, native_skill_of
from dropleaf_rules.norns.chaos.plugin import plugin as shaping
from dropleaf_rules.norns.chaos.shapes import Shape, Shaper, capacity
from dropleaf_rules.norns.chaos.things import ready
from dropleaf_rules.norns.d100 import grade
from dropleaf_rules.norns.needs import POW
from dropleaf_rules.norns.scores import characteristic

plugin = lent(
    "involuntary_shaping",
    "Involuntary shaping",
    "One who faces death near chaos, untrained, survives on a critical roll and gains its powers.",
    shaping.id,
)


@plugin.hook
def collect_norns_chaos_gifts(ctx: Context, character: Character) -> Iterator[Button]:
    if ctx.data(character, Shaper).skill is None:
        button = Button(label="Face death near chaos", command="norns.face_death", args={"character": character.id})
        button.fields = [
            Number(name="level", label="Level", min=0, max=6, hint="0 rolls 1d6. Each gives its capacity in points."),
            Toggle(name="survives", label="Survives without a roll", hint="Otherwise all but a critical is death."),
        ]
        yield button


class Peril(OneCharacter):
    level: Annotated[int, Field(ge=0, le=6)] = 0
    survives: bool = False


@plugin.command("norns.face_death", "Face death near chaos")
def face_death(ctx: Context, args: Peril) -> None:
    character = ready(ctx.get(Character, args.character))
    if ctx.data(character, Shaper).skill is not None:
        raise Refusal(f"{character} is trained, and cannot shape by instinct.")
    card = ctx.post(f"{character} faces death near chaos", seen_by=character.audience(ctx))
    if not args.survives:
        skill, roll = native_skill_of(ctx, character), ctx.roll("1d100", by=character)
        saved = grade(skill, int(roll.total)) == "critical"
        card.say("Only a critical shaping roll will do", roll=roll, verdict="Critical" if saved else "Death")
        if not saved:
            if has_combat(ctx):
                combat.kill(ctx, character)
            return
    if has_combat(ctx):
        if combat.is_dead(ctx, character):
            combat.revive(ctx, character)
        combat.heal(ctx, character, 1 - combat.health_of(ctx, character).current)
    die = None if args.level else ctx.roll("1d6", by=character)
    level = int(die.total) if die else args.level
    shape = Shape(character=character.id, name="Instinctive shaping", stage="kept", mind="person", innate=True)
    shape.levels, shape.spare = level, min(100_000, level * capacity(ctx, character))
    shape.power = min(1000, characteristic(ctx, character, POW))
    ctx.add(shape)
    text = f"{character} lives, at level {level}, with {shape.spare} points to give a form"
    card.say(text, roll=die, tone="good", seen_by=character.insiders(ctx), otherwise=f"{character} lives")
