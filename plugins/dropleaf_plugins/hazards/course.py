"""A hazard runs its course: it begins, strikes whenever it falls due, and runs out or is ended."""

import math
from typing import Annotated

from pydantic import Field, JsonValue

from dropleaf import Audience, Character, Context, Id, Model, Refusal, read_form, report, report_total
from dropleaf_plugins.checks import prepare
from dropleaf_plugins.combat import Blow, Condition, Weapon, is_dead, resolve, schedule_recovery
from dropleaf_plugins.hazards.exposures import Exposure, Harm, Hazard, find_hazard, hazards_of
from dropleaf_plugins.hazards.plugin import plugin

_PASSES_LISTED = 5


class OneExposure(Model):
    exposure: Id


def _witnesses(ctx: Context, character: Character, hazard: Hazard) -> Audience:
    return character.audience(ctx) if hazard.obvious else character.insiders(ctx)


def expose(ctx: Context, character: Character, hazard_id: str, terms: dict[str, JsonValue]) -> None:
    """Starts a card of its own. Terms that are left out take the form's defaults."""
    hazard = find_hazard(ctx, hazard_id)
    terms = read_form(hazard.fields, terms, ctx.actor)
    if not character.ready or is_dead(ctx, character):
        raise Refusal(f"{character} is {'dead' if character.ready else 'still being made'}.")
    ctx.post(f"{character}: {hazard.label.lower()}", seen_by=_witnesses(ctx, character, hazard))
    held = {each.hazard: each for each in ctx.all(Exposure, of=character)}
    if not hazard.stacks and hazard.id in held:
        held[hazard.id].terms = terms
        ctx.card.say("It goes on, on new terms", tone="muted")
    else:
        _begin(ctx, character, hazard, terms, replacing=held.get(hazard.relief or ""))


def _begin(
    ctx: Context, character: Character, hazard: Hazard, terms: dict[str, JsonValue], replacing: Exposure | None
) -> None:
    exposure = ctx.add(Exposure(character=character.id, hazard=hazard.id, label=hazard.label, terms=terms))
    if replacing:
        exposure.notes = dict(replacing.notes)
        ctx.delete(replacing)
    if hazard.begin:
        hazard.begin(ctx, character, exposure)
    _carry_on(ctx, character, exposure, hazard)
    schedule_recovery(ctx, character)


def _carry_on(ctx: Context, character: Character, exposure: Exposure, hazard: Hazard) -> None:
    while ctx.find(Exposure, exposure.id):
        seconds = hazard.wait(ctx, character, exposure)
        if seconds is None:
            _finish(ctx, character, exposure)
        elif seconds:
            ctx.schedule(fall_due, OneExposure(exposure=exposure.id), at=ctx.now + seconds, about=[exposure])
            return
        else:
            _strike(ctx, character, exposure, hazard)


def _finish(ctx: Context, character: Character, exposure: Exposure) -> None:
    ctx.delete(exposure)
    schedule_recovery(ctx, character)


@plugin.event
def fall_due(ctx: Context, due: OneExposure) -> None:
    exposure = ctx.get(Exposure, due.exposure)
    character = ctx.get(Character, exposure.character)
    if (hazard := hazards_of(ctx).get(exposure.hazard)) is None:
        _finish(ctx, character, exposure)
        return
    if not ctx.has_card:
        ctx.post(f"{character}: {hazard.label.lower()}", seen_by=character.audience(ctx), only_if_used=True)
    _strike(ctx, character, exposure, hazard)
    _carry_on(ctx, character, exposure, hazard)
    if not ctx.find(Exposure, exposure.id) and not is_dead(ctx, character):
        report(ctx, character, f"{character}: {exposure.label.lower()} ends", tone="good")


def _strike(ctx: Context, character: Character, exposure: Exposure, hazard: Hazard) -> None:
    exposure.strikes += 1
    for harm in hazard.strike(ctx, character, exposure):
        if is_dead(ctx, character):
            return
        if not (harm.save and _saves(ctx, character, exposure, harm.save, harm)):
            _deal(ctx, character, exposure, hazard, harm)


def _saves(ctx: Context, character: Character, exposure: Exposure, ability: str, harm: Harm) -> bool:
    check = prepare(ctx, character, ability, target="save", tags=[exposure.hazard], extra=harm.save_modifiers)
    listed = len(ctx.card.lines)
    passed = check.roll(ctx, f"{character}, {exposure.label.lower()}: {check.label}").passed
    exposure.failures += not passed
    exposure.passes_in_a_row = exposure.passes_in_a_row + 1 if passed else 0
    if exposure.passes_in_a_row > _PASSES_LISTED:  # A month in the cold would be thousands of lines.
        del ctx.card.lines[listed:]
        report_total(ctx, character, f"{exposure.label}: more rolls passed", 1)
    return passed


def _deal(ctx: Context, character: Character, exposure: Exposure, hazard: Hazard, harm: Harm) -> None:
    if isinstance(harm.damage, int):
        roll, amount = None, harm.damage
    else:
        roll = ctx.roll(harm.damage)
        amount = math.floor(roll.total)
    amount = max(0, harm.scale(amount) if harm.scale else amount)
    ctx.card.say(f"{character}, {exposure.label.lower()}", roll=roll, seen_by=_witnesses(ctx, character, hazard))
    exposure.dealt += amount
    weapon = Weapon(id=hazard.id, name=exposure.label, tags=[hazard.id])
    blow = Blow(target=character, weapon=weapon, rolled=amount, temporary=harm.temporary)
    if not harm.armour:
        blow.step, blow.ignores_armour = "damage", True
    resolve(ctx, blow)


@plugin.hook
def react_condition_started(ctx: Context, condition: Condition) -> None:
    for exposure in ctx.all(Exposure, of=condition.character) if condition.type == "dead" else ():
        ctx.delete(exposure)


class Exposing(Model):
    characters: Annotated[list[Id], Field(min_length=1, max_length=100)]
    hazard: Id
    terms: dict[str, JsonValue] = {}


@plugin.command("hazard.expose", "Expose to a hazard")
def expose_characters(ctx: Context, args: Exposing) -> None:
    for key in dict.fromkeys(args.characters):
        expose(ctx, ctx.get(Character, key), args.hazard, args.terms)


class Ending(OneExposure):
    relieve: bool = False


@plugin.command("hazard.end", "End a hazard")
def end_hazard(ctx: Context, args: Ending) -> None:
    exposure = ctx.get(Exposure, args.exposure)
    character, hazard = ctx.get(Character, exposure.character), find_hazard(ctx, exposure.hazard)
    ctx.post(f"{character}: {exposure.label.lower()} ends", seen_by=_witnesses(ctx, character, hazard))
    if args.relieve and hazard.relief:
        _begin(ctx, character, find_hazard(ctx, hazard.relief), exposure.terms, replacing=exposure)
    else:
        _finish(ctx, character, exposure)
