"""The GM grants or denies an attempt, with no roll."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Button, Character, Choice, Context, Id, Model, Option, Prose, Text
from dropleaf_rules.percentile.book import book
from dropleaf_rules.percentile.character.skills import SKILLS


@book.reacts
def react_percentile_skill_used(ctx: Context, character: Character, skill: str) -> None:
    """A skill was used with no roll."""


def ruling_button(ctx: Context) -> Button:
    outcomes = [Option(value="granted", label="It works"), Option(value="denied", label="It cannot be done")]
    return Button(
        label="Rule without a roll",
        submit="Say so",
        command="percentile.rule",
        fields=[
            Choice(name="character", label="Character", source="characters"),
            Choice(
                name="skill", label="Skill", options=[Option(value=s.id, label=s.name) for s in SKILLS.at(ctx).values()]
            ),
            Choice(name="outcome", label="Ruling", options=outcomes),
            Text(name="attempt", label="What is tried"),
        ],
    )


class Ruling(Model):
    character: Id
    skill: Id
    outcome: Literal["granted", "denied"] = "granted"
    attempt: Annotated[Prose, Field(max_length=200)] = ""


@book.command("percentile.rule", "Rule without a roll")
def rule(ctx: Context, args: Ruling) -> None:
    character, skill = ctx.get(Character, args.character), SKILLS.at(ctx)[args.skill]
    granted = args.outcome == "granted"
    ctx.post(f"{character} tries {skill.name}", seen_by=character.audience(ctx)).say(
        args.attempt.strip() or "No roll is needed",
        verdict="It works" if granted else "It cannot be done",
        tone="good" if granted else "muted",
    )
    if granted:
        react_percentile_skill_used(ctx, character, skill.id)
