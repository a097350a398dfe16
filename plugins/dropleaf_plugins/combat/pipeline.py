"""Takes a blow through its steps, stopping wherever a person must choose and picking up from there."""

from collections.abc import Callable, Iterator
from typing import get_args

from pydantic import JsonValue

from dropleaf import (
    ANY_GM,
    Character,
    Context,
    Json,
    Model,
    Prompt,
    Question,
    distance_between,
    read_form,
)
from dropleaf_plugins.combat import confirming, damage, exchange
from dropleaf_plugins.combat.blows import Attack, Blow, Step
from dropleaf_plugins.combat.conditions import Condition
from dropleaf_plugins.combat.encounter import answers_itself, current_fight
from dropleaf_plugins.combat.health import schedule_recovery
from dropleaf_plugins.combat.hooks import collect_questions, react_step
from dropleaf_plugins.combat.plugin import plugin
from dropleaf_plugins.combat.turns import move_on

_ORDER: tuple[Step, ...] = get_args(Step)
_ATTACK_STEPS: dict[Step, Callable[[Context, Attack], None]] = {"roll": exchange.roll_to_hit, "defend": exchange.defend}
_BLOW_STEPS: dict[Step, Callable[[Context, Blow], None]] = {
    "locate": damage.locate,
    "damage": damage.roll_damage,
    "soak": damage.soak,
    "wound": damage.wound,
    "saves": damage.roll_saves,
}


class Paused(Model):
    attacker: str | None = None
    target: str
    is_attack: bool
    blow: dict[str, JsonValue]
    question: str


def resolve(ctx: Context, blow: Blow) -> None:
    """Carries on from `blow.step`, writing on the current card."""
    others: list[Attack] = []
    while True:
        if question := next((each for each in _questions(ctx, blow) if each.id not in blow.answers), None):
            if question.gm or question.seat or not answers_itself(ctx, ctx.find(Character, question.character)):
                _pause(ctx, blow, question)
                break
            blow.answers[question.id] = read_form(question.fields, {}, ANY_GM)
            continue
        if blow.step in _BLOW_STEPS:
            _BLOW_STEPS[blow.step](ctx, blow)
        elif blow.step in _ATTACK_STEPS and isinstance(blow, Attack):
            _ATTACK_STEPS[blow.step](ctx, blow)
        react_step(ctx, blow)
        if blow.step == "aftermath":
            break
        blow.step = "aftermath" if blow.stopped else _ORDER[_ORDER.index(blow.step) + 1]
        if blow.step == "defend" and isinstance(blow, Attack):
            others = list(_for_other_targets(ctx, blow))
    for other in others:
        resolve(ctx, other)


def _for_other_targets(ctx: Context, attack: Attack) -> Iterator[Attack]:
    for key in attack.others:
        if target := ctx.find(Character, key):
            distance = distance_between(ctx, attack.attacker, target)
            place = {"feet": distance.feet, "adjacent": distance.adjacent} if distance else {}
            yield Attack.model_validate({**attack.to_json(), **place, "attacker": attack.attacker, "target": target})


def _questions(ctx: Context, blow: Blow) -> Iterator[Question]:
    if isinstance(blow, Attack) and blow.unconfirmed:
        yield confirming.ask_confirmation(ctx, blow)
    yield from collect_questions(ctx, blow)
    if blow.step == "defend" and isinstance(blow, Attack) and exchange.DEFENCE not in blow.answers:
        yield from exchange.ask_defence(ctx, blow)
    elif blow.step == "saves" and damage.SAVES not in blow.answers:
        yield from damage.ask_saves(ctx, blow)


def _pause(ctx: Context, blow: Blow, question: Question) -> None:
    paused = Paused(
        attacker=blow.attacker.id if blow.attacker else None,
        target=blow.target.id,
        is_attack=isinstance(blow, Attack),
        blow=blow.to_json(),
        question=question.id,
    )
    ctx.ask(question, resume, paused, about=filter(None, (blow.attacker, blow.target)))


@plugin.answer
def resume(ctx: Context, paused: Paused, values: Json) -> None:
    people = {"attacker": ctx.find(Character, paused.attacker), "target": ctx.get(Character, paused.target)}
    blow = (Attack if paused.is_attack else Blow).model_validate({**paused.blow, **people})
    blow.answers[paused.question] = values
    if not (isinstance(blow, Attack) and blow.unconfirmed) or confirming.is_confirmed(ctx, blow, values):
        resolve(ctx, blow)
    if (fight := current_fight(ctx)) and fight.awaits_answers and not blows_are_waiting(ctx):
        move_on(ctx)


def blows_are_waiting(ctx: Context) -> bool:
    return any(ctx.peek(key, "continuation") == resume.name for key in ctx.ids(Prompt))


@plugin.hook
def react_condition_started(ctx: Context, condition: Condition) -> None:
    character = ctx.get(Character, condition.character)
    if condition.type != "dead":
        schedule_recovery(ctx, character)  # It may have brought a faster way to heal.
        return
    # Nobody waits for the dead to defend themselves. A blow that they had already struck still lands.
    for prompt in ctx.all(Prompt, of=character):
        unstruck = prompt.question.id == confirming.CONFIRM
        if prompt.continuation == resume.name and (unstruck or prompt.payload["target"] == character.id):
            ctx.delete(prompt)
