"""Healing with time, and at a healer's hands."""

from collections.abc import Iterator

from dropleaf import DAY, HOUR, Character, Context
from dropleaf_plugins.checks import Result
from dropleaf_plugins.combat import Care, Recovery, Treatment, Wounds, find_condition, heal, schedule_recovery
from dropleaf_plugins.hazards import can_rest, unhealable
from dropleaf_rules.percentile.character.skills import rating
from dropleaf_rules.percentile.combat.injury import HEALER_DICE, recovery
from dropleaf_rules.percentile.combat.state import INANIMATE, Fighter, fighting
from dropleaf_rules.percentile.combat.wounds import injury_of

_HEALER = Treatment(
    "healer", "Healer", "healer", "Restores d10 hit points, or 2d10 on a critical. Once a day for each patient."
)


@fighting.hook
def collect_recoveries(ctx: Context, character: Character) -> Iterator[Recovery]:
    if find_condition(ctx, character, INANIMATE):
        return
    amount = recovery(rating(ctx, character, "stamina"))
    if can_rest(ctx, character):
        yield Recovery("rest", amount, HOUR, temporary=True)
    if injury_of(ctx, character).hp > 0:
        yield Recovery("daily", min(amount, ctx.data(character, Wounds).damage - unhealable(ctx, character)), DAY)


@fighting.hook
def react_switched(ctx: Context, plugin: str) -> None:
    for character in ctx.all(Character) if plugin == "hazards" else ():
        schedule_recovery(ctx, character)


@fighting.hook
def collect_treatments() -> Iterator[Treatment]:
    yield _HEALER


@fighting.hook
def collect_care_objections(ctx: Context, care: Care) -> Iterator[str]:
    if care.treatment != _HEALER:
        return
    if ctx.data(care.patient, Wounds).damage <= 0 or find_condition(ctx, care.patient, INANIMATE):
        yield f"{care.patient} has no wounds to treat."
    elif (last := ctx.data(care.patient, Fighter).treated_at) is not None and ctx.now - last < DAY:
        yield f"{care.patient} was treated less than a day ago."


@fighting.hook
def react_treated(ctx: Context, care: Care, result: Result) -> None:
    if care.treatment != _HEALER:
        return
    patient = care.patient
    ctx.data(patient, Fighter).treated_at = ctx.now
    if result.passed:
        roll = ctx.roll(f"{HEALER_DICE[result.grade]}d10", by=care.healer)
        ctx.card.say("Healing", roll=roll, seen_by=patient.audience(ctx))
        healed = heal(ctx, patient, int(roll.total))
        ctx.card.say(f"{patient} gets back {healed}", tone="good", seen_by=patient.insiders(ctx))
