"""Stored data, a setting, a meter on the sheet and a prompt."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import Character, Choice, Context, Data, Json, Meter, Model, Option, Plugin, Question, Section, Seen
from dropleaf_plugins.checks import Rolled, adjustment, prepare


class Settings(Model):
    points: int = Field(default=3, ge=1, le=20, title="Points for each session")


plugin = Plugin(
    "luck",
    title="Luck points",
    description="A player can spend a point to roll a failed check again. Points come back when the session ends.",
    requires=["checks", "experience"],
    settings=Settings,
)


@plugin.data(Character)
class Luck(Data):
    spent: Annotated[int, Field(ge=0), Seen.OWNERS] = 0


class Failed(Model):
    character: str
    ability: str
    target: int


def points_left(ctx: Context, character: Character) -> int:
    return max(0, ctx.settings(Settings).points - ctx.data(character, Luck).spent)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if character.party:
        meter = Meter(label="Luck", value=points_left(ctx, character), max=ctx.settings(Settings).points)
        yield Section(id="luck", title="Luck", widgets=[meter])


@plugin.hook
def react_check(ctx: Context, rolled: Rolled) -> None:
    query, character = rolled.query, rolled.query.character
    # A roll inside an attack has had its effect by now, and a prompt would give a blind roll away.
    if query.target != "check" or query.about is not None or rolled.mode != "open" or query.concerns("luck"):
        return
    if character.party and not rolled.result.passed and points_left(ctx, character):
        options = [Option(value="keep", label="Let it stand"), Option(value="reroll", label="Roll again")]
        question = Question(
            id="luck",
            title=f"{character}: spend a point of luck?",
            fields=[Choice(name="answer", label="Answer", options=options)],
            character=character.id,
        )
        ctx.ask(question, reroll, Failed(character=character.id, ability=rolled.ability, target=rolled.result.target))


@plugin.answer
def reroll(ctx: Context, failed: Failed, values: Json) -> None:
    character = ctx.get(Character, failed.character)
    # Another prompt may have taken the last point while this one was open.
    if values["answer"] == "reroll" and points_left(ctx, character):
        ctx.data(character, Luck).spent += 1
        check = prepare(ctx, character, failed.ability, tags=["luck"])
        check.breakdown.modifiers += adjustment(failed.target - check.breakdown.total, "As on the first roll")
        check.roll(ctx, f"{character} trusts to luck")


@plugin.hook
def react_session_ended(ctx: Context, character: Character) -> None:
    ctx.data(character, Luck).spent = 0
