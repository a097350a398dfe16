"""Spending experience: at once on an advance, or over game time on a lesson with a teacher."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from dropleaf import Character, Choice, Context, Entity, Id, Json, Link, Model, Option, Question, Refusal, report
from dropleaf_plugins import wealth
from dropleaf_plugins.experience.awards import DESK, award, experience_of, pay, scheme
from dropleaf_plugins.experience.plugin import plugin

HIRED = "hired"


@dataclass(frozen=True, slots=True)
class Lesson:
    seconds: int  # Of game time, until it is learned.
    fee: int | None = None  # In the smallest coin, for a hired teacher. None: there is none to hire.
    teacher_gain: int = 0


@dataclass(frozen=True, slots=True)
class Advance:
    id: str
    label: str
    cost: int
    group: str = ""
    hint: str | None = None
    closed: str | None = None  # Why it cannot be bought.
    lesson: Lesson | None = None  # Set if it must be taught.


@plugin.entity
class Study(Entity):
    kind = "study"

    character: Annotated[str, Link.PART_OF]
    teacher: Annotated[str | None, Link.POINTS_AT] = None
    advance: str
    label: str
    ends: int
    teacher_gain: int


@plugin.collects
def collect_advances(ctx: Context, character: Character) -> Iterable[Advance]:
    """All that this character could buy next, whether or not it can pay."""
    return ()


@plugin.collects
def collect_teacher_objections(ctx: Context, teacher: Character, advance: str) -> Iterable[str]:
    """Why this character cannot teach that."""
    return ()


@plugin.decides
def decide_lesson(ctx: Context, pupil: Character, teacher: Character, advance: str) -> Lesson | None:
    """The lesson as this teacher gives it, if that differs from a hired teacher's."""


@plugin.reacts
def react_advanced(ctx: Context, character: Character, advance: str) -> None:
    """An advance is paid for and, if it had to be, taught. The plugin that offered it applies it."""


def obstacle(ctx: Context, character: Character, advance: Advance) -> str | None:
    if advance.closed:
        return advance.closed
    if not character.ready:
        return f"{character} is still being made."
    if advance.lesson and (studies := ctx.all(Study, of=character)) and _own(studies, character):
        return f"{character} is already learning {_own(studies, character)[0].label}."
    if advance.cost > (balance := experience_of(ctx, character).balance):
        rules = scheme(ctx)
        return f"It costs {rules.show(advance.cost)} {rules.unit}, and {character} has {rules.show(balance)}."
    return None


def _own(studies: list[Study], character: Character) -> list[Study]:
    return [study for study in studies if study.character == character.id]


def _find(ctx: Context, character: Character, advance_id: str) -> Advance:
    advance = next((each for each in collect_advances(ctx, character) if each.id == advance_id), None)
    if advance is None:
        raise Refusal(f'There is no advance called "{advance_id[:40]}" for {character}.', code="invalid")
    if reason := obstacle(ctx, character, advance):
        raise Refusal(f"{advance.label}: {reason}")
    return advance


class Purchase(Model):
    character: Id
    advance: Id
    teacher: Id = HIRED


@plugin.command("experience.spend", "Spend experience", who="anyone")
def spend_experience(ctx: Context, args: Purchase) -> None:
    character = ctx.owned(Character, args.character)
    if ctx.peek(DESK, "closed") and not ctx.actor.gm:
        raise Refusal("The GM does not allow spending just now.")
    advance = _find(ctx, character, args.advance)
    teacher = ctx.seen(Character, args.teacher) if advance.lesson and args.teacher != HIRED else None
    seen_by = character.owners(ctx) | (teacher or character).owners(ctx)
    ctx.post(f"{character}: {advance.label}, for {scheme(ctx).show(advance.cost)} {scheme(ctx).unit}", seen_by=seen_by)
    if advance.lesson is None:
        pay(ctx, character, advance.cost)
        react_advanced(ctx, character, advance.id)
    elif teacher is character:
        raise Refusal("Choose a teacher other than the pupil.")
    elif teacher and not ctx.actor.within(teacher.owners(ctx)):
        # Asked before their skill is looked at, so that asking reveals nothing of it.
        options = [Option(value="yes", label="Teach it"), Option(value="no", label="Refuse")]
        fields = [Choice(name="answer", label="Answer", options=options)]
        title = f"{character} asks {teacher} to teach {advance.label}"
        ctx.ask(
            Question(id="teach", title=title, fields=[*fields], character=teacher.id), teach, args, about=[character]
        )
    else:
        _start(ctx, character, advance, advance.lesson, teacher)


@plugin.answer
def teach(ctx: Context, asked: Purchase, values: Json) -> None:
    character, teacher = ctx.get(Character, asked.character), ctx.get(Character, asked.teacher)
    if values["answer"] == "no":
        ctx.card.say(f"{teacher} will not teach it", tone="muted")
        return
    try:
        advance = _find(ctx, character, asked.advance)
    except Refusal as refusal:
        ctx.card.say(refusal.message, tone="muted", seen_by=character.owners(ctx), otherwise="The lesson is off.")
        return
    if objections := collect_teacher_objections(ctx, teacher, advance.id):
        ctx.card.say(objections[0], tone="muted", seen_by=teacher.owners(ctx), otherwise=f"{teacher} cannot teach it")
    elif advance.lesson:
        _start(ctx, character, advance, advance.lesson, teacher)


class OneStudy(Model):
    study: str


def _start(ctx: Context, character: Character, advance: Advance, lesson: Lesson, teacher: Character | None) -> None:
    if teacher and (objections := collect_teacher_objections(ctx, teacher, advance.id)):
        raise Refusal(objections[0])
    if teacher:
        lesson = decide_lesson(ctx, character, teacher, advance.id) or lesson
    if teacher is None and lesson.fee is None:
        raise Refusal("There is no teacher to hire for that. Choose a character.")
    if teacher is None and lesson.fee and ctx.is_on(wealth.plugin.id):
        wealth.spend(ctx, character, lesson.fee, f"Lessons: {advance.label}")
    pay(ctx, character, advance.cost)
    study = Study(
        character=character.id,
        teacher=teacher.id if teacher else None,
        advance=advance.id,
        label=advance.label,
        ends=ctx.now + lesson.seconds,
        teacher_gain=lesson.teacher_gain,
    )
    ctx.schedule(finish_study, OneStudy(study=ctx.add(study).id), at=study.ends, about=[study])
    ctx.card.say(f"{teacher or 'A hired teacher'} teaches it, until {ctx.calendar.with_time(study.ends)}")


@plugin.event
def finish_study(ctx: Context, due: OneStudy) -> None:
    study = ctx.get(Study, due.study)
    character = ctx.get(Character, study.character)
    ctx.delete(study)
    react_advanced(ctx, character, study.advance)
    report(ctx, character, f"Lessons finished: {study.label}", tone="good")
    if (teacher := ctx.find(Character, study.teacher)) and teacher.party:
        award(ctx, teacher, study.teacher_gain)
