"""First aid, setting bones, a physician's care, regeneration and healing with time."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import HOUR, MINUTE, Character, Context, Data, Modifier, Option, Query, Seen, tally
from dropleaf_plugins.checks import Result
from dropleaf_plugins.combat import (
    Blow,
    Care,
    Condition,
    ConditionType,
    Ended,
    HealthChange,
    Recovery,
    Treatment,
    Wounds,
    afflict,
    cure,
    find_condition,
    heal,
    health_of,
    is_dead,
    round_seconds,
    say_about,
    schedule_recovery,
)
from dropleaf_rules.mystic.character import knacks_of, rank_in
from dropleaf_rules.mystic.combat.formulas import mending
from dropleaf_rules.mystic.combat.gear import carrying
from dropleaf_rules.mystic.combat.plugin import combat_part

plugin = combat_part("healing", "First aid, regeneration and healing with time.")

_SETTING_ROUNDS = 10
_BREAKS = ("broken_arm", "broken_leg")
_UNTIL_WELL = ("mending", "hurt_eye", "under_care")
_CONDITIONS = (
    ConditionType("setting_bone", "Having a bone set", "It takes 10 rounds.", can_act=False, tone="muted"),
    ConditionType(
        "mending",
        "Mending bone",
        "-2 Prowess until fully healed.",
        modifiers=[Modifier(label="Mending bone", amount=-2, target="stat:prowess")],
    ),
    ConditionType("under_care", "Under a physician", "Heals twice as fast.", tone="good"),
    ConditionType(
        "regenerating",
        "Regenerating",
        "Regains 1 HTK a round.",
        modifiers=[Modifier(label="Regenerating", amount=1, target="regeneration")],
        tone="good",
    ),
)
_FIRST_AID = Treatment("first_aid", "First aid", "first_aid", "1 HTK, and stops bleeding")
_EMT = Treatment("emt", "Emergency care", "emt", "2 HTK, within 10 minutes")
_PHYSICIAN = Treatment("physician", "A physician's treatment", "physician", "3 HTK, within 10 minutes")
_SET_BONE = Treatment("set_bone", "Set a bone", "first_aid", "2 HTK, after 10 rounds")
_DAILY_CARE = Treatment("daily_care", "A physician's daily care", "physician", "Doubles healing until well")
_FOR_WOUNDS: dict[str, mending.Remedy] = {"first_aid": "first_aid", "emt": "emt", "physician": "physician"}


@plugin.data(Character)
class Burns(Data):
    burned: Annotated[bool, Seen.OWNERS] = False  # Fire or acid has had a part in taking it below 0.


@plugin.hook
def collect_condition_types() -> tuple[ConditionType, ...]:
    return _CONDITIONS


@plugin.hook
def collect_targets() -> Iterator[Option]:
    yield Option(value="regeneration", label="HTK regenerated a round", group="Combat")


@plugin.hook
def collect_recoveries(ctx: Context, character: Character) -> Iterator[Recovery]:
    dying = find_condition(ctx, character, "dying") is not None
    if mending.may_regenerate(below_zero=dying, burned=ctx.data(character, Burns).burned):
        yield Recovery("regeneration", tally(ctx, Query("regeneration", character)).total, round_seconds(ctx))
    if not dying:
        knacks = knacks_of(ctx, character)
        points, hours = mending.healing_rate(knacks, care=find_condition(ctx, character, "under_care") is not None)
        slowness = mending.slowness(knacks)
        points, hours = (points, hours * slowness) if points % slowness else (points // slowness, hours)
        yield Recovery("time", points, hours * HOUR)


def regenerate(ctx: Context, character: Character, points: int) -> int:
    """Heals as regeneration does, and returns how much."""
    possible = mending.may_regenerate(
        below_zero=health_of(ctx, character).current < 0, burned=ctx.data(character, Burns).burned
    )
    return heal(ctx, character, points) if possible else 0


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    burns = blow.step == "wound" and blow.taken and not {"fire", "heat", "acid"}.isdisjoint(blow.weapon.tags)
    if burns and health_of(ctx, blow.target).current < 0:
        ctx.data(blow.target, Burns).burned = True
        schedule_recovery(ctx, blow.target)


@plugin.hook
def react_health_changed(ctx: Context, change: HealthChange) -> None:
    character, after = change.character, change.after
    if after.current <= change.before.current:
        return
    cure(ctx, character, "bleeding")
    if after.current >= 0:
        ctx.data(character, Burns).burned = False
    for condition in _UNTIL_WELL if after.current >= after.max else ():
        cure(ctx, character, condition)


@plugin.hook
def collect_treatments(ctx: Context, character: Character) -> Iterator[Treatment]:
    if is_physician := rank_in(ctx, character, "physician"):
        yield _PHYSICIAN
    if rank_in(ctx, character, "emt"):
        yield _EMT
    yield from (_FIRST_AID, _SET_BONE)
    if is_physician:
        yield _DAILY_CARE


def _points(ctx: Context, patient: Character, remedy: mending.Remedy) -> int:
    """For the latest wound that is still untreated."""
    untreated = ctx.data(patient, Wounds).untreated
    minutes = (ctx.now - untreated[-1]) / MINUTE if untreated else 0
    return mending.remedy_points(remedy, minutes, already_treated=not untreated)


def _broken_bone(ctx: Context, patient: Character) -> Condition | None:
    return next(filter(None, (find_condition(ctx, patient, each) for each in _BREAKS)), None)


@plugin.hook
def collect_care_objections(ctx: Context, care: Care) -> Iterator[str]:
    patient, treatment = care.patient, care.treatment
    if treatment.ability == "physician" and ctx.is_on("inventory") and not carrying(ctx, care.healer, "medical_kit"):
        yield f"{care.healer} needs a medical kit for that."
    if treatment.id == _SET_BONE.id:
        if not _broken_bone(ctx, patient) or find_condition(ctx, patient, "setting_bone"):
            yield f"{patient} has no bone waiting to be set."
    elif ctx.data(patient, Wounds).damage <= 0 and not find_condition(ctx, patient, "bleeding"):
        yield f"{patient} is not hurt."
    elif (remedy := _FOR_WOUNDS.get(treatment.id)) and not find_condition(ctx, patient, "bleeding"):
        if not ctx.data(patient, Wounds).untreated:
            yield f"{patient}'s wounds have all been treated."
        elif not _points(ctx, patient, remedy):
            yield f"The wound is over {mending.FRESH_MINUTES} minutes old. First aid can still help."


@plugin.hook
def react_treated(ctx: Context, care: Care, result: Result) -> None:
    patient, treatment = care.patient, care.treatment
    if not result.passed or is_dead(ctx, patient):
        return
    if treatment.id == _SET_BONE.id:
        afflict(ctx, patient, "setting_bone", seconds=_SETTING_ROUNDS * round_seconds(ctx))
    elif treatment.id == _DAILY_CARE.id:
        afflict(ctx, patient, "under_care")
    elif remedy := _FOR_WOUNDS.get(treatment.id):
        _dress_wound(ctx, patient, remedy)


def _dress_wound(ctx: Context, patient: Character, remedy: mending.Remedy) -> None:
    was_bleeding = find_condition(ctx, patient, "bleeding") is not None
    if points := _points(ctx, patient, remedy):
        ctx.data(patient, Wounds).untreated.pop()
        _regain(ctx, patient, points)
    cure(ctx, patient, "bleeding")
    if was_bleeding and remedy == "first_aid" and "hemophilia" in knacks_of(ctx, patient):
        afflict(ctx, patient, "bleeding")
    elif was_bleeding:
        ctx.card.say("The bleeding stops", tone="good", seen_by=patient.audience(ctx))


def _regain(ctx: Context, patient: Character, points: int) -> None:
    healed = heal(ctx, patient, points)
    if ctx.has_card:
        say_about(ctx, patient, f"{patient} regains {healed} HTK", f"{patient} is patched up", tone="good")


@plugin.hook
def react_condition_ended(ctx: Context, ended: Ended) -> None:
    patient = ended.character
    if ended.type == "setting_bone" and ended.expired and (bone := _broken_bone(ctx, patient)):
        cure(ctx, patient, bone.type)
        _regain(ctx, patient, mending.REMEDIES["set_bone"])
        if ctx.data(patient, Wounds).damage > 0:
            afflict(ctx, patient, "mending")
