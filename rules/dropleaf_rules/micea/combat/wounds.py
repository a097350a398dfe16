"""Hit points, knockouts, bleeding when down, and healing by rest."""

from collections.abc import Iterator

from dropleaf import MINUTE, WEEK, Character, Context
from dropleaf_plugins.checks import Result
from dropleaf_plugins.combat import (
    Blow,
    Care,
    Condition,
    ConditionType,
    Ended,
    Health,
    HealthChange,
    Recovery,
    Save,
    Saved,
    Treatment,
    Wounds,
    afflict,
    break_rest,
    cure,
    find_condition,
    health_of,
    is_dead,
    settle,
)
from dropleaf_rules.micea.character.creature import derived, healing_breakdown, openly, score
from dropleaf_rules.micea.combat.formulas import risks_knockout, state_at
from dropleaf_rules.micea.combat.rounds import fighting

TOILING = "toiling"
_BLEEDING = "bleeding"
_KNOCKOUT = Save(id="knockout", label="Stay conscious", ability="constitution")
_CHIRURGERY = Treatment("chirurgery", "Chirurgery", "chirurgery", "Stops bleeding.")


@fighting.hook
def collect_condition_types() -> Iterator[ConditionType]:
    hint = "Travel or work: nothing heals and no mana comes back. Otherwise, time that passes is rest."
    yield ConditionType(TOILING, "Not resting", hint, obvious=False, tone="plain", voluntary=True)


@fighting.hook
def decide_health(ctx: Context, character: Character) -> Health:
    most, wounds = derived(ctx, character).hp, ctx.data(character, Wounds)
    hp = most - wounds.damage
    state = state_at(hp, score(ctx, character, "constitution"))
    word = None if hp >= most else "Hurt" if 2 * hp > most else "Badly hurt"
    return Health("Hit points", hp, most, word, conscious=hp > max(0, wounds.temporary), dead=state == "dead")


@fighting.hook
def react_micea_changed(ctx: Context, character: Character) -> None:
    settle(ctx, character, health_of(ctx, character))


@fighting.hook
def react_health_changed(ctx: Context, change: HealthChange) -> None:
    character, before, after = change.character, change.before.current, change.after.current
    if after < before:
        break_rest(ctx, character)
        if after <= 0 and not is_dead(ctx, character):
            afflict(ctx, character, _BLEEDING)
    elif before <= 0 < after:
        cure(ctx, character, _BLEEDING)


@fighting.hook
def collect_saves(ctx: Context, blow: Blow) -> Iterator[Save]:
    target = blow.target
    if risks_knockout(blow.taken, derived(ctx, target).unconsciousness, health_of(ctx, target).current):
        yield _KNOCKOUT


@fighting.hook
def react_save(ctx: Context, saved: Saved) -> None:
    if saved.save.id == _KNOCKOUT.id and not saved.result.passed:
        target = saved.blow.target
        roll = ctx.roll("1d6", by=target)
        ctx.card.say("Minutes out cold", roll=roll, seen_by=target.insiders(ctx))
        afflict(ctx, target, "unconscious", seconds=int(roll.total) * MINUTE)


@fighting.hook
def collect_treatments() -> Iterator[Treatment]:
    yield _CHIRURGERY


@fighting.hook
def collect_care_objections(ctx: Context, care: Care) -> Iterator[str]:
    if care.treatment == _CHIRURGERY and not find_condition(ctx, care.patient, _BLEEDING):
        yield f"{care.patient} is not bleeding. Only rest brings hit points back."


@fighting.hook
def react_treated(ctx: Context, care: Care, result: Result) -> None:
    if care.treatment == _CHIRURGERY and result.passed:
        cure(ctx, care.patient, _BLEEDING)
        ctx.card.say(f"{care.patient} stops bleeding", tone="good", seen_by=care.patient.audience(ctx))


@fighting.hook
def collect_recoveries(ctx: Context, character: Character) -> Iterator[Recovery]:
    if not find_condition(ctx, character, TOILING):
        rate = openly(healing_breakdown(ctx, character).modifiers)
        yield Recovery("rest", rate, WEEK)
        yield Recovery("bruises", rate, WEEK, temporary=True)


@fighting.hook
def react_condition_started(ctx: Context, condition: Condition) -> None:
    if condition.type == TOILING:
        break_rest(ctx, ctx.get(Character, condition.character))


@fighting.hook
def react_condition_ended(ctx: Context, ended: Ended) -> None:
    if ended.type == TOILING:
        break_rest(ctx, ended.character)
