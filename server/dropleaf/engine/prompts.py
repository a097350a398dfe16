"""A question for a person, stored with all that is needed to carry on once it is answered."""

from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import JsonValue

from dropleaf.engine.entity import Entity, Link
from dropleaf.engine.errors import Refusal
from dropleaf.engine.forms import read_form
from dropleaf.engine.model import Json, Model
from dropleaf.engine.registry import Continuation
from dropleaf.engine.secrecy import ANY_GM, GM_ONLY, NOBODY, Audience, Seen
from dropleaf.engine.widgets import FormField

if TYPE_CHECKING:
    from dropleaf.engine.context import Context

M = TypeVar("M", bound=Model)


class Question(Model):
    """If the first field is a choice, the client shows its options as buttons that answer in one click."""

    id: str
    title: str
    text: str | None = None
    fields: list[FormField] = []
    submit: str = "Answer"
    character: str | None = None  # Its owner is asked; if it has none, the GM.
    seat: str | None = None  # Asked instead of the owner.
    gm: bool = False  # Only the GM is asked, though it concerns the character.
    standing: str | None = None  # If set, the answer can be kept for the character under this label.
    announced: bool = True  # The others see who is being waited for.


class PromptView(Model):
    title: str
    text: str | None
    fields: list[FormField]
    submit: str
    character: str | None
    seat: str | None  # None: the GM is asked.
    can_remember: bool


class Prompt(Entity):
    kind = "prompt"

    action: Annotated[str, Seen.EVERYONE]
    question: Annotated[Question, Seen.NOBODY]
    continuation: Annotated[str, Seen.NOBODY]
    payload: Annotated[dict[str, JsonValue], Seen.NOBODY]
    card: Annotated[str | None, Seen.NOBODY] = None
    about: Annotated[list[str], Seen.NOBODY, Link.PART_OF] = []
    pauses_clock: Annotated[bool, Seen.NOBODY] = False

    def asked(self, ctx: "Context") -> str | None:
        question = self.question
        if question.gm:
            return None
        return question.seat or (ctx.peek(question.character, "owner") if question.character else None)

    def audience(self, ctx: "Context") -> Audience:
        dormant = self.continuation not in ctx.run.rules.continuations
        return NOBODY if dormant else Audience.of(self.asked(ctx))

    def owners(self, ctx: "Context") -> Audience:
        return self.audience(ctx)

    def derive(self, ctx: "Context") -> PromptView:
        question = self.question
        return PromptView(
            title=question.title,
            text=question.text,
            fields=question.fields,
            submit=question.submit,
            character=question.character,
            seat=self.asked(ctx),
            can_remember=bool(question.standing and question.character),
        )


class StandingAnswer(Entity):
    """What a character always answers to one question."""

    kind = "standing_answer"

    character: Annotated[str, Link.PART_OF]
    question: str
    label: str
    values: dict[str, JsonValue]
    gm: bool = False

    def audience(self, ctx: "Context") -> Audience:
        return GM_ONLY if self.gm else Audience.of(ctx.peek(self.character, "owner"))

    def owners(self, ctx: "Context") -> Audience:
        return self.audience(ctx)


def ask(ctx: "Context", question: Question, then: Continuation[M], payload: M, about: list[str]) -> None:
    if (answer := _ready_answer(ctx, question)) is not None:
        carry_on(ctx, then, payload, answer)
        return
    ctx.add(
        Prompt(
            action=ctx.run.action,
            question=question,
            continuation=then.name,
            payload=payload.to_json(),
            card=ctx.run.card.id if ctx.run.card else None,
            about=sorted({*about, *filter(None, [question.character])}),
            pauses_clock=ctx.run.jumping,
        )
    )
    ctx.run.asked += 1
    ctx.run.unused_cards.discard(ctx.run.card.id if ctx.run.card else "")


def carry_on(ctx: "Context", then: Continuation[Any], payload: Model | Json, *answer: Json) -> None:
    def call() -> None:
        then.function(ctx, then.payload.model_validate(payload), *answer)

    ctx.run.trace.ran[then.plugin, then.function.__name__] = False
    ctx.run.watchdog.call(then.plugin, then.name, call)


def standing_answers(ctx: "Context", question: Question) -> list[StandingAnswer]:
    if not (question.standing and question.character):
        return []
    return [kept for kept in ctx.all(StandingAnswer, of=question.character) if kept.question == question.id]


def _ready_answer(ctx: "Context", question: Question) -> Json | None:
    for kept in standing_answers(ctx, question):
        try:
            return read_form(question.fields, kept.values, ANY_GM)
        except Refusal:
            continue  # What it chose is not on offer this time, so the person is asked.
    return read_form(question.fields, {}, ANY_GM) if ctx.run.unattended else None
