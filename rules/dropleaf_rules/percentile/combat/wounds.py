"""Hit points, the penalty for wounds, and the stun that comes with dying."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier
from dropleaf_plugins.checks import prepare
from dropleaf_plugins.combat import Blow, Ended, Health, Save, Saved, Wounds, afflict, find_condition, health_of, settle
from dropleaf_rules.percentile.character.skills import hit_points, rating
from dropleaf_rules.percentile.combat.injury import Injury, Wound, injury, stun_rounds, wound_penalty
from dropleaf_rules.percentile.combat.state import fighting
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.numbers import line

_WORDS: dict[Wound, str] = {
    "scratch": "Scratched",
    "light": "Lightly injured",
    "severe": "Severely injured",
    "dying": "Dying",
    "dead": "Dead",
}
_WOUND_BEFORE = "percentile.wound_before"
_SHOCK = Save(id="shock", label="Fight off the shock", ability="stamina")


def injury_of(ctx: Context, character: Character) -> Injury:
    wounds = ctx.data(character, Wounds)
    return injury(hit_points(ctx, character), wounds.damage, wounds.temporary)


@fighting.hook
def decide_health(ctx: Context, character: Character) -> Health:
    state = injury_of(ctx, character)
    return Health(
        "Hit points",
        state.hp,
        hit_points(ctx, character),
        word=_WORDS.get(state.wound),
        conscious=not state.unconscious,
        rounds_to_live=state.rounds_to_live or None,
        dead=state.wound == "dead",
    )


@fighting.hook
def react_percentile_rating_changed(ctx: Context, character: Character) -> None:
    settle(ctx, character, health_of(ctx, character))


def wound_modifiers(ctx: Context, character: Character) -> Iterator[Modifier]:
    if ctx.data(character, Wounds).damage > 0:
        wound = injury_of(ctx, character).wound
        yield line(_WORDS[wound], wound_penalty(wound, figures(ctx)), "Damage")


def note_wound(ctx: Context, blow: Blow) -> None:
    blow.notes[_WOUND_BEFORE] = injury_of(ctx, blow.target).wound


def newly(ctx: Context, blow: Blow, wound: Wound) -> bool:
    return injury_of(ctx, blow.target).wound == wound != blow.notes.get(_WOUND_BEFORE, wound)


@fighting.hook
def collect_saves(ctx: Context, blow: Blow) -> Iterator[Save]:
    if newly(ctx, blow, "dying"):
        yield _SHOCK


@fighting.hook
def react_save(ctx: Context, saved: Saved) -> None:
    if saved.save.id == _SHOCK.id and not saved.result.passed:
        daze(ctx, saved.blow.target, "stunned")


@fighting.hook
def react_condition_ended(ctx: Context, ended: Ended) -> None:
    character = ended.character
    if ended.type == "stunned" and ended.expired and find_condition(ctx, character, "dying"):
        ctx.post(f"{character} stirs", seen_by=character.audience(ctx))
        check = prepare(ctx, character, _SHOCK.ability, target="save", tags=[_SHOCK.id])
        if not check.roll(ctx, _SHOCK.label).passed:
            daze(ctx, character, "stunned")


def daze(ctx: Context, character: Character, condition: str) -> None:
    roll = ctx.roll("1d10", by=character)
    rounds = stun_rounds(rating(ctx, character, "stamina"), rating(ctx, character, "will"), int(roll.total))
    ctx.card.say("For how long, less Stamina and Will", roll=roll, seen_by=character.insiders(ctx))
    afflict(ctx, character, condition, rounds=rounds)
