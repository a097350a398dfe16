"""Where a blow lands: aiming, multipliers, and what a heavy blow does there."""

from collections.abc import Iterator
from typing import Literal

from dropleaf import Choice, Context, FormField, Modifier, Option, Query
from dropleaf_plugins.combat import (
    Attack,
    Blow,
    ConditionType,
    Location,
    Multiplier,
    Save,
    Saved,
    Struck,
    afflict,
    kill,
)
from dropleaf_rules.percentile.book import option
from dropleaf_rules.percentile.character.body import BODY, BodyLocation, location_at
from dropleaf_rules.percentile.character.skills import hit_points
from dropleaf_rules.percentile.combat.state import fighting
from dropleaf_rules.percentile.combat.wounds import daze
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.numbers import line, signed, up

plugin = option(
    "hit_locations",
    "Hit locations",
    "Blows land somewhere and can be aimed. The head takes triple damage, the torso double, and limbs can be lost.",
    fighting.id,
    default_on=True,
)

Effect = Literal["none", "beheaded", "knockout_roll", "death_roll", "limb_roll"]

_SAVES: dict[Effect, str] = {"knockout_roll": "Stay conscious", "death_roll": "Survive", "limb_roll": "Keep the limb"}
_LOSSES = {1: "fingers or toes", 10: "all of it"}


def effect_of(location: BodyLocation, damage: int, stamina: int, *, temporary: bool) -> Effect:
    if damage >= stamina and not temporary:
        if location.kind == "head":
            return "beheaded"
        return "death_roll" if location.kind == "trunk" else "limb_roll"
    return "knockout_roll" if location.kind == "head" and damage >= up(stamina, 2) else "none"


def _aimed_at(ctx: Context, blow: object) -> BodyLocation | None:
    return BODY.at(ctx).get(str(blow.options.get("aim"))) if isinstance(blow, Attack) else None


def _struck(ctx: Context, blow: Blow) -> BodyLocation | None:
    return BODY.at(ctx).get(blow.location.id) if blow.location else None


@plugin.hook
def collect_attack_options(ctx: Context) -> Iterator[FormField]:
    places = [Option(value=location.id, label=location.name) for location in BODY.at(ctx).values()]
    options = [Option(value="anywhere", label="Anywhere"), *places]
    yield Choice(
        name="aim", label="Aim", hint=f"Aiming is {signed(figures(ctx).aim_modifier)} to hit.", options=options
    )


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if query.target == "attack" and (location := _aimed_at(ctx, query.about)):
        yield line(f"Aimed at the {location.name.lower()}", figures(ctx).aim_modifier, "Location")


@plugin.hook
def decide_location(ctx: Context, blow: Blow) -> Struck:
    roll = ctx.roll("1d100", by=blow.attacker)
    location = _aimed_at(ctx, blow) or location_at(int(roll.total), BODY.at(ctx).values())
    part = location.part(int(roll.total))
    return Struck(
        Location(id=location.id, label=location.name if part == location.id else f"{location.name} ({part})"), roll
    )


@plugin.hook
def collect_multipliers(ctx: Context, blow: Blow) -> Iterator[Multiplier]:
    if (location := _struck(ctx, blow)) and location.multiplier != 1:
        yield Multiplier(location.name, location.multiplier, after_armour=True)


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step != "wound" or (location := _struck(ctx, blow)) is None:
        return
    target = blow.target
    effect = effect_of(location, blow.taken, hit_points(ctx, target), temporary=blow.temporary)
    if effect == "beheaded":
        ctx.card.say(f"{target} is beheaded", tone="bad", seen_by=target.audience(ctx))
        kill(ctx, target)
    elif effect in _SAVES:
        blow.saves.insert(0, Save(id=effect, label=_SAVES[effect], ability="stamina"))


@plugin.hook
def react_save(ctx: Context, saved: Saved) -> None:
    target, location = saved.blow.target, _struck(ctx, saved.blow)
    if saved.result.passed or location is None:
        return
    if saved.save.id == "knockout_roll":
        daze(ctx, target, "unconscious")
    elif saved.save.id == "death_roll":
        kill(ctx, target)
    elif saved.save.id == "limb_roll":
        roll = ctx.roll("1d10", by=target)
        loss = _LOSSES.get(int(roll.total), f"{roll.total} tenths")
        ctx.card.say("How much is lost", roll=roll, seen_by=target.audience(ctx))
        afflict(ctx, target, "maimed", label=f"{location.name} lost: {loss}")


@plugin.hook
def collect_condition_types() -> Iterator[ConditionType]:
    yield ConditionType("maimed", "Maimed", "The GM decides what it prevents.", lasting=True)
