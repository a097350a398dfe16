"""What all percent skills share, ordinary or magical: their sheet, their cost in FREE and their rise by use."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from dropleaf import GM_ONLY, Button, Call, Character, Context, Edit, Id, Modifier, Number, Refusal, Widget
from dropleaf_plugins import experience
from dropleaf_plugins.checks import Rolled
from dropleaf_rules.norns.d100 import SURE_FAILURE
from dropleaf_rules.norns.free import FREE_SKILL, can_spend_free, require_free
from dropleaf_rules.norns.numbers import BEST_SKILL, Percent, line


@dataclass(frozen=True, slots=True)
class Skill:
    id: str  # Also its ability, for checks.
    label: str
    value: int
    write: Callable[[int], None]
    most: int = BEST_SKILL


class NewRating(Edit[Percent]):
    character: Id
    skill: Id


def mastery_lines(skills: Iterable[Skill]) -> Iterator[Modifier]:
    return (line(f"{skill.label} over {FREE_SKILL}%", -1) for skill in skills if skill.value > FREE_SKILL)


def rating_fields(character: Character, skills: Iterable[Skill], command: str) -> Iterator[Widget]:
    for skill in skills:
        edit = Call(command=command, args={"character": character.id, "skill": skill.id})
        yield Number(
            label=f"{skill.label} rating", value=skill.value, min=0, max=BEST_SKILL, edit=edit, seen_by=GM_ONLY
        )


def lowering_buttons(character: Character, skills: Iterable[Skill], command: str) -> Iterator[Widget]:
    for skill in skills:
        if skill.value > FREE_SKILL:
            button = Button(label=f"Lower {skill.label} to {FREE_SKILL}%", command=command, style="danger")
            button.args = {"character": character.id, "skill": skill.id, "value": FREE_SKILL}
            yield button


def set_rating(ctx: Context, character: Character, skills: Iterable[Skill], args: NewRating) -> None:
    """The GM may set any figure. A player may only give up a mastery, to get its FREE back."""
    if (skill := next((each for each in skills if each.id == args.skill), None)) is None:
        raise Refusal(f'{character} has no skill called "{args.skill[:40]}".', code="invalid")
    value = args.replacing(skill.value)
    if not ctx.actor.gm and not value == FREE_SKILL < skill.value:
        raise Refusal(f"Only the GM can set a skill. You can lower one that is over {FREE_SKILL}% to that.")
    if value > max(skill.most, skill.value):
        raise Refusal(f"{skill.label} can be {skill.most}% at most for {character}.")
    if skill.value <= FREE_SKILL < value:
        require_free(ctx, character, f"A skill over {FREE_SKILL}%")
    skill.write(value)
    ctx.post(f"{character}: {skill.label} {skill.value}% → {value}%, set by hand", seen_by=character.owners(ctx))


def mark(ctx: Context, rolled: Rolled, skills: Iterable[Skill]) -> None:
    """A blind roll leaves no mark, since the mark would give it away."""
    character = rolled.query.character
    counts = character.party and rolled.mode != "blind" and ctx.is_on(experience.plugin.id)
    if counts and any(skill.id == rolled.ability for skill in skills):
        experience.mark_used(ctx, character, rolled.ability)


def improve(ctx: Context, character: Character, skills: Iterable[Skill], used: list[str]) -> None:
    """Each one that was used gains 1d6 if a d100 beats it. It writes on the current card."""
    seen_by = character.owners(ctx)
    for skill in [each for each in skills if each.id in used]:
        test, text = ctx.roll("1d100"), f"{character}: {skill.label} {skill.value}%"
        if test.total <= skill.value and test.total < SURE_FAILURE:
            ctx.card.say(text, roll=test, verdict="Nothing learned", tone="muted", seen_by=seen_by)
            continue
        ctx.card.say(text, roll=test, verdict="Improves", seen_by=seen_by)
        gain = ctx.roll("1d6")
        value, note = max(skill.value, min(skill.most, skill.value + int(gain.total))), ""
        if skill.value <= FREE_SKILL < value and not can_spend_free(ctx, character):
            value, note = FREE_SKILL, ", and there is no FREE left to go further"
        skill.write(value)
        ctx.card.say(f"{skill.label} {skill.value}% → {value}%{note}", roll=gain, tone="good", seen_by=seen_by)
