"""Takes a casting through its steps, stopping wherever a person must choose or time must pass."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import get_args

from dropleaf import (
    ANY_GM,
    MINUTE,
    Character,
    Context,
    Entity,
    Json,
    Model,
    Prompt,
    Question,
    read_form,
)
from dropleaf_plugins import combat
from dropleaf_plugins.magic import steps
from dropleaf_plugins.magic.castings import Casting, Step, casting_of
from dropleaf_plugins.magic.fights import answers_itself, fight_is_on, has_combat, is_helpless, time_in_words
from dropleaf_plugins.magic.hooks import collect_casting_questions, decide_touch, react_casting_step
from dropleaf_plugins.magic.plugin import plugin

_SHORT_CASTING = 5 * MINUTE  # Outside a fight, up to this much time simply passes.
_ORDER: tuple[Step, ...] = get_args(Step)
_WHOLE_STEPS: dict[Step, Callable[[Context, Casting], None]] = {
    "declare": steps.declare,
    "join": steps.join,
    "roll": steps.roll,
    "pay": steps.pay,
    "store": steps.store,
}
_TARGET_STEPS: dict[Step, Callable[[Context, Casting, Character], None]] = {
    "touch": steps.reach,
    "resist": steps.resist,
    "apply": steps.apply,
}


class Paused(Model):
    casting: Casting
    question: str = ""


def carry_on(ctx: Context, casting: Casting, *, step_done: bool = False) -> None:
    """From `casting.step`, writing on the current card."""
    while step_done or _take_step(ctx, casting):
        step_done = False
        react_casting_step(ctx, casting)
        if casting.step == "aftermath" or (casting.target and (casting.stopped or casting.step == "apply")):
            return
        if casting.step == "release" and not casting.stopped:
            for each in list(steps.loose(ctx, casting)):
                carry_on(ctx, each)
        last = casting.stopped or casting.step == "release"
        casting.step = "aftermath" if last else _ORDER[_ORDER.index(casting.step) + 1]


def _take_step(ctx: Context, casting: Casting) -> bool:
    """False if something else will pick the casting up again."""
    target = ctx.find(Character, casting.target)
    if casting.target and target is None:
        return False
    while question := next((each for each in _questions(ctx, casting, target) if each.id not in casting.answers), None):
        if not answers_itself(ctx, question):
            paused = Paused(casting=casting, question=question.id)
            ctx.ask(question, resume_casting, paused, about=filter(None, (casting.caster(ctx), target)))
            return False
        casting.answers[question.id] = read_form(question.fields, {}, ANY_GM)
    if casting.step == "wait":
        return not _waits(ctx, casting)
    if target:
        _TARGET_STEPS[casting.step](ctx, casting, target)
        return not (casting.step == "touch" and _strikes(ctx, casting, target))
    if casting.step in _WHOLE_STEPS:
        _WHOLE_STEPS[casting.step](ctx, casting)
    return True


def _questions(ctx: Context, casting: Casting, target: Character | None) -> Iterator[Question]:
    for question in collect_casting_questions(ctx, casting):
        asked = None if question.gm else ctx.find(Character, question.character)
        if not (asked and has_combat(ctx) and combat.is_dead(ctx, asked)):
            yield question
    if casting.step == "join":
        yield from steps.ask_helpers(ctx, casting)
    elif casting.step == "touch" and target:
        yield from steps.ask_resistance(ctx, casting, target)


@plugin.answer
def resume_casting(ctx: Context, paused: Paused, values: Json) -> None:
    paused.casting.answers[paused.question] = values
    carry_on(ctx, paused.casting)


@contextmanager
def on_card(ctx: Context, card: str | None, caster: Character) -> Iterator[None]:
    """Writes on a casting's own card, then goes back to the one that was open."""
    before = ctx.card_id
    if card is None or (card != before and not ctx.reopen_card(card)):
        ctx.post(f"{caster}'s spell", seen_by=caster.audience(ctx), only_if_used=True)
    yield
    if before is not None:
        ctx.reopen_card(before)


# Time


class Due(Model):
    casting: str


def _waits(ctx: Context, casting: Casting) -> bool:
    caster, rounds = casting.caster(ctx), casting.quote.rounds.total
    seconds = rounds * combat.round_seconds(ctx)
    if casting_of(ctx, caster) or (casting.answers and is_helpless(ctx, caster) and not casting.overridden):
        casting.stop(ctx, f"{caster} can no longer begin it.")
    # In a fight the declaring round is the first, and the spell goes off on the caster's turn in the last.
    if casting.stopped or rounds < 1 or (rounds == 1 and fight_is_on(ctx)):
        return False
    casting.ends, casting.card = ctx.now + seconds, ctx.card_id
    ctx.card.say(f"It takes {time_in_words(ctx, seconds)}", tone="muted", seen_by=caster.insiders(ctx))
    ctx.schedule(finish_casting, Due(casting=ctx.add(casting).id), at=casting.ends, about=[casting])
    if seconds <= _SHORT_CASTING and not fight_is_on(ctx):
        ctx.pass_time(seconds)
    return True


@plugin.event
def finish_casting(ctx: Context, due: Due) -> None:
    finish_waiting(ctx, ctx.get(Casting, due.casting))


def finish_waiting(ctx: Context, casting: Casting) -> None:
    caster = casting.caster(ctx)
    if ctx.has_card and ctx.card_id != casting.card:
        ctx.card.say(f"{caster} finishes casting {casting.spell.name}", seen_by=caster.audience(ctx))
    ctx.delete(casting)
    with on_card(ctx, casting.card, caster):
        carry_on(ctx, casting, step_done=True)


def postpone(ctx: Context, casting: Casting, seconds: int) -> None:
    """The spell, already paid for, goes off later."""
    later = casting.model_copy(deep=True, update={"step": "release", "stopped": False, "card": ctx.card_id})
    ctx.schedule(go_off, Paused(casting=later), at=ctx.now + seconds, about=[casting.caster(ctx)])
    casting.stopped = True


@plugin.event
def go_off(ctx: Context, paused: Paused) -> None:
    with on_card(ctx, paused.casting.card, paused.casting.caster(ctx)):
        carry_on(ctx, paused.casting)


# A touch is an attack that does no damage


def _strikes(ctx: Context, casting: Casting, target: Character) -> bool:
    needed = casting.resisting and not casting.stopped and casting.spell.reach_feet == 0 and has_combat(ctx)
    if not needed or target.id == casting.character or (weapon := decide_touch(ctx, casting)) is None:
        return False
    notes: Json = {"casting": casting.to_json()}
    combat.resolve(ctx, combat.Attack(attacker=casting.caster(ctx), target=target, weapon=weapon, notes=notes))
    return True


@plugin.hook
def react_step(ctx: Context, blow: combat.Blow) -> None:
    if "casting" not in blow.notes:
        return
    if blow.step == "defend":
        blow.notes["touched"], blow.stopped = not blow.stopped, True
    elif blow.step == "aftermath":
        casting = Casting.model_validate(blow.notes["casting"])
        casting.stopped = not blow.notes.get("touched")
        carry_on(ctx, casting, step_done=True)


# Nobody waits for the dead or the deleted


def pass_over(ctx: Context, character: Character) -> None:
    for prompt in ctx.all(Prompt, of=character):
        question = prompt.question
        if prompt.continuation == resume_casting.name and question.character == character.id and not question.gm:
            ctx.delete(prompt)
            _ask_again(ctx, prompt)


def _ask_again(ctx: Context, prompt: Prompt) -> None:
    casting = Paused.model_validate(prompt.payload).casting
    if caster := ctx.find(Character, casting.character):
        with on_card(ctx, prompt.card, caster):
            carry_on(ctx, casting)


@plugin.hook
def react_deleted(ctx: Context, entity: Entity) -> None:
    if isinstance(entity, Prompt) and entity.continuation == resume_casting.name:
        asked = entity.question.character
        if asked and ctx.find(Character, asked) is None:
            _ask_again(ctx, entity)
