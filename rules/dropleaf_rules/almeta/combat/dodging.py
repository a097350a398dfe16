"""Dodging is chosen before the roll, and costs a fatigue point. An hour's rest gives them all back."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import HOUR, Character, Choice, Context, Data, Edit, Id, Model, Option, Question, Refusal, Seen
from dropleaf_plugins.combat import Attack, Blow, can_defend, find_condition, schedule_recovery
from dropleaf_rules.almeta.character.profile import Profile
from dropleaf_rules.almeta.combat.rounds import plugin
from dropleaf_rules.almeta.numbers import Count

DODGED, TOILING = "almeta_dodged", "toiling"
_DODGE = "dodge"


@plugin.data(Character)
class Exertion(Data):
    fatigue: Annotated[Count, Seen.NOBODY] = 0  # Points spent.
    rest_from: Annotated[int, Seen.NOBODY] = 0


def fatigue_left(ctx: Context, character: Character, profile: Profile) -> int:
    return max(0, profile.known.value("fatigue_points") - ctx.data(character, Exertion).fatigue)


class Resting(Model):
    character: Id


def start_resting(ctx: Context, character: Character) -> None:
    """Its rest counts from now."""
    exertion = ctx.data(character, Exertion)
    exertion.rest_from = ctx.now
    ctx.cancel(catch_breath, character)
    if exertion.fatigue and not find_condition(ctx, character, TOILING):
        ctx.schedule(catch_breath, Resting(character=character.id), at=ctx.now + HOUR, about=[character])
    schedule_recovery(ctx, character)


@plugin.event
def catch_breath(ctx: Context, resting: Resting) -> None:
    ctx.data(ctx.get(Character, resting.character), Exertion).fatigue = 0


def _can_dodge(ctx: Context, character: Character) -> bool:
    profile = Profile.of(ctx, character)
    return can_defend(ctx, character) and profile.known.value("dodge") > 0 and fatigue_left(ctx, character, profile) > 0


@plugin.hook
def collect_questions(ctx: Context, blow: Blow) -> Iterator[Question]:
    if blow.step != "declare" or not isinstance(blow, Attack) or not _can_dodge(ctx, blow.target):
        return
    profile = Profile.of(ctx, blow.target)
    worth, left = (
        profile.known.value("dodge") * profile.rules.percent_per_level,
        fatigue_left(ctx, blow.target, profile),
    )
    options = [Option(value="yes", label="Dodge"), Option(value="no", label="Stand")]
    yield Question(
        id=_DODGE,
        title=f"{blow.target}: dodge?",
        text=f"{blow.attacker} attacks. Dodging takes {worth} off the chance, for 1 fatigue point of {left}.",
        fields=[Choice(name=_DODGE, label="Answer", options=options)],
        character=blow.target.id,
        standing="When attacked",
    )


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    target = blow.target
    if blow.step == "declare" and blow.answers.get(_DODGE, {}).get(_DODGE) == "yes" and _can_dodge(ctx, target):
        blow.notes[DODGED] = True
        ctx.data(target, Exertion).fatigue += 1
        start_resting(ctx, target)
        ctx.card.say(f"{target} dodges, for 1 fatigue point", tone="muted", seen_by=target.audience(ctx))


class NewFatigue(Edit[Count]):
    character: Id


@plugin.command("almeta.set_fatigue", "Set fatigue points", who="anyone")
def set_fatigue(ctx: Context, args: NewFatigue) -> None:
    character = ctx.owned(Character, args.character)
    profile = Profile.of(ctx, character)
    before, most = fatigue_left(ctx, character, profile), profile.known.value("fatigue_points")
    if (value := args.replacing(before)) > most:
        raise Refusal(f"Fatigue points are at most {most}.")
    ctx.data(character, Exertion).fatigue = most - value
    start_resting(ctx, character)
    ctx.post(f"{character}: fatigue points set by hand, {before} → {value}", seen_by=character.insiders(ctx))
