"""The root, which requires nothing: what a character is, and two ready-made ones."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import Attribute, Character, Context, Data, Plugin, Seen

plugin = Plugin(
    "pocket",
    title="Pocket",
    description="Three stats from 1 to 5. Roll a d6 at or under one.",
    layer="ruleset",
    rulesets=["pocket"],
)

STATS = {"body": "Body", "wits": "Wits", "heart": "Heart"}
Score = Annotated[int, Field(ge=1, le=5), Seen.OWNERS]


def part(subsystem: str, description: str) -> Plugin:
    """It goes dormant when the GM switches its subsystem off."""
    return Plugin(
        f"pocket.{subsystem}",
        title=f"Pocket: {subsystem}",
        description=description,
        layer="ruleset",
        rulesets=["pocket"],
        requires=["pocket", subsystem],
    )


@plugin.data(Character)
class Scores(Data):
    body: Score = 3
    wits: Score = 3
    heart: Score = 3


def score(ctx: Context, character: Character, stat: str) -> int:
    return int(getattr(ctx.data(character, Scores), stat))


@plugin.hook
def collect_attributes(ctx: Context, character: Character) -> Iterator[Attribute]:
    return (Attribute(name=stat, value=score(ctx, character, stat)) for stat in STATS)


@plugin.sample("knight", "Knight", "Strong, and none too quick.")
def knight(ctx: Context, character: Character) -> None:
    scores = ctx.data(character, Scores)
    scores.body, scores.wits = 4, 2


@plugin.sample("goblin", "Goblin", "Weak and sly.", foe=True)
def goblin(ctx: Context, character: Character) -> None:
    scores = ctx.data(character, Scores)
    scores.body, scores.heart = 2, 1
