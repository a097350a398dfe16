"""Damage comes off body points, then life points. Body points below 0 show how many life points are gone."""

from collections.abc import Iterator

from dropleaf import DAY, HOUR, Call, Character, Context, Meter, Section, Widget
from dropleaf_plugins.combat import (
    Condition,
    ConditionType,
    Ended,
    Health,
    HealthChange,
    Recovery,
    Wounds,
    find_condition,
    health_of,
    settle,
)
from dropleaf_rules.almeta.character.formulas import bonus
from dropleaf_rules.almeta.character.profile import Profile
from dropleaf_rules.almeta.combat.attacks import weapon_levels
from dropleaf_rules.almeta.combat.dodging import TOILING, Exertion, fatigue_left, start_resting
from dropleaf_rules.almeta.combat.rounds import plugin


@plugin.hook
def collect_condition_types() -> Iterator[ConditionType]:
    hint = "Travel or work: no wound heals and no fatigue comes back. Otherwise, time that passes is rest."
    yield ConditionType(TOILING, "Not resting", hint, obvious=False, tone="plain", voluntary=True)


@plugin.hook
def decide_health(ctx: Context, character: Character) -> Health:
    profile, wounds = Profile.of(ctx, character), ctx.data(character, Wounds)
    most = profile.true.value("body_points")
    body = most - wounds.damage
    return Health(
        "Body points",
        body,
        most,
        word=None if body >= most else "Hurt" if 2 * body > most else "Badly hurt",
        conscious=body > max(0, wounds.temporary),
        dead=body < 0 and profile.true.value("life_points") + body <= 0,
        unexplained=most - profile.known.value("body_points"),
    )


def _life(profile: Profile, body: int) -> int:
    return max(0, profile.known.value("life_points") + min(0, body))


def _life_meter(ctx: Context, character: Character, profile: Profile) -> Meter:
    body = profile.known.value("body_points") - ctx.data(character, Wounds).damage
    return Meter(label="Life points", value=_life(profile, body), max=profile.known.value("life_points"))


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Meter]:
    if ctx.data(character, Wounds).damage > 0:
        meter = _life_meter(ctx, character, Profile.of(ctx, character))
        if meter.value < meter.max:
            yield meter


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    profile, edit = Profile.of(ctx, character), Call(command="almeta.set_fatigue", args={"character": character.id})
    left, most = fatigue_left(ctx, character, profile), profile.known.value("fatigue_points")
    meters: list[Widget] = [
        _life_meter(ctx, character, profile),
        Meter(label="Fatigue points", value=left, max=most, edit=edit),
    ]
    yield Section(id="life_and_fatigue", title="Life and fatigue", order=11, widgets=meters)
    yield weapon_levels(ctx, character)


@plugin.hook
def react_health_changed(ctx: Context, change: HealthChange) -> None:
    character, profile = change.character, Profile.of(ctx, change.character)
    if change.after.current < change.before.current:
        start_resting(ctx, character)
    before, after = _life(profile, change.before.shown), _life(profile, change.after.shown)
    if after < before and ctx.has_card:
        ctx.card.say(f"{character}: Life points {before} → {after}", tone="bad", seen_by=character.insiders(ctx))


@plugin.hook
def react_almeta_changed(ctx: Context, character: Character) -> None:
    settle(ctx, character, health_of(ctx, character))


@plugin.hook
def react_switched(ctx: Context) -> None:
    """A rule may have moved the characteristics that body points come from."""
    for character in ctx.all(Character):
        if ctx.data(character, Wounds).damage > 0:
            react_almeta_changed(ctx, character)


@plugin.hook
def collect_recoveries(ctx: Context, character: Character) -> Iterator[Recovery]:
    """A broken rest has a new id, so the day that was under way is dropped."""
    if find_condition(ctx, character, TOILING):
        return
    profile, since = Profile.of(ctx, character), ctx.data(character, Exertion).rest_from
    body = max(1, profile.rules.daily_healing + bonus(profile.true.score("constitution")))
    yield Recovery(f"rest:{since}", 1 if health_of(ctx, character).current < 0 else body, DAY)
    yield Recovery(f"bruises:{since}", body, HOUR, temporary=True)


@plugin.hook
def react_condition_started(ctx: Context, condition: Condition) -> None:
    if condition.type == TOILING:
        start_resting(ctx, ctx.get(Character, condition.character))


@plugin.hook
def react_condition_ended(ctx: Context, ended: Ended) -> None:
    if ended.type == TOILING:
        start_resting(ctx, ended.character)
