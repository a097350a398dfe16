"""Answering prompts. An answer is one more step of the action that asked."""

from collections.abc import Iterator

from pydantic import JsonValue

from dropleaf.engine.context import Context
from dropleaf.engine.errors import invalid
from dropleaf.engine.forms import read_form
from dropleaf.engine.messages import Retry
from dropleaf.engine.model import Id, Json, Model
from dropleaf.engine.prompts import Prompt, StandingAnswer, carry_on, standing_answers
from dropleaf.engine.widgets import Choice
from dropleaf.tabletop.core import core
from dropleaf.tabletop.time_passing import resume_jump


class OnePrompt(Model):
    prompt: Id


class Answer(OnePrompt):
    values: dict[str, JsonValue] = {}
    remember: bool = False


@core.command("prompt.answer", "Answer a prompt", who="anyone")
def answer_prompt(ctx: Context, args: Answer) -> Iterator[None]:
    prompt = ctx.seen(Prompt, args.prompt)
    values = read_form(prompt.question.fields, args.values, ctx.actor)
    _take_up(ctx, prompt)
    if args.remember:
        _remember(ctx, prompt, values)
    carry_on(ctx, ctx.run.rules.continuations[prompt.continuation], prompt.payload, values)
    yield from resume_jump(ctx, prompt)


@core.command("prompt.dismiss", "Dismiss a prompt")
def dismiss_prompt(ctx: Context, args: OnePrompt) -> Iterator[None]:
    prompt = ctx.seen(Prompt, args.prompt)
    _take_up(ctx, prompt)
    if ctx.has_card:
        ctx.card.say("The GM stopped this here.", tone="muted")
    yield from resume_jump(ctx, prompt)


class OneAnswer(Model):
    answer: Id


@core.command("prompt.forget", "Forget a standing answer", who="anyone")
def forget_answer(ctx: Context, args: OneAnswer) -> None:
    ctx.delete(ctx.seen(StandingAnswer, args.answer))


def _take_up(ctx: Context, prompt: Prompt) -> None:
    run = ctx.run
    run.card = next(iter(run.reopen([prompt.card] if prompt.card else [])), None)
    run.action, run.jumping = prompt.action, prompt.pauses_clock
    if ctx.has_card:
        ctx.card.retries.append(Retry(step=run.seq, label=prompt.question.title))
    ctx.delete(prompt)


def _remember(ctx: Context, prompt: Prompt, values: Json) -> None:
    question = prompt.question
    if not (question.standing and question.character):
        raise invalid("That question cannot have a standing answer.")
    for earlier in standing_answers(ctx, question):
        ctx.delete(earlier)
    # Adjustments belong to the moment; only the plain choices are kept.
    fields = [field for field in question.fields if field.seen_by is None and not field.advanced]
    chosen = [o.label for f in fields if isinstance(f, Choice) for o in f.options if o.value == values[f.name]]
    ctx.add(
        StandingAnswer(
            character=question.character,
            question=question.id,
            label=": ".join([question.standing, *chosen]),
            values={field.name: values[field.name] for field in fields},
            gm=question.gm,
        )
    )
