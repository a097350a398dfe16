"""Takes a blow through its steps, stopping wherever a person must choose and picking up from there."""

from collections.abc import Callable, Iterator
from typing import get_args

from pydantic import JsonValue

from dropleaf import Character, Context, Json, Model, Question
from dropleaf_plugins.combat import damage, exchange
from dropleaf_plugins.combat.blows import Attack, Blow, Step
from dropleaf_plugins.combat.hooks import collect_questions, react_step
from dropleaf_plugins.combat.plugin import plugin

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
    while True:
        if question := next((each for each in _questions(ctx, blow) if each.id not in blow.answers), None):
            _pause(ctx, blow, question)
            return
        if blow.step in _BLOW_STEPS:
            _BLOW_STEPS[blow.step](ctx, blow)
        elif blow.step in _ATTACK_STEPS and isinstance(blow, Attack):
            _ATTACK_STEPS[blow.step](ctx, blow)
        react_step(ctx, blow)
        if blow.step == "aftermath":
            return
        blow.step = "aftermath" if blow.stopped else _ORDER[_ORDER.index(blow.step) + 1]


def _questions(ctx: Context, blow: Blow) -> Iterator[Question]:
    yield from collect_questions(ctx, blow)
    if blow.step == "defend" and isinstance(blow, Attack) and exchange.DEFENCE not in blow.answers:
        yield from exchange.ask_defence(ctx, blow)
    elif blow.step == "saves":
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
    resolve(ctx, blow)
