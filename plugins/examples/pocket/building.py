"""A builder of one step, for players and for the GM's random characters."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Number
from dropleaf_plugins.creation import Budget, Build, Step, pick

from .book import STATS, Scores, part, score

POINTS = 9

plugin = part("creation", f"Share {POINTS} points among the stats.")


@plugin.hook
def collect_steps() -> Iterator[Step]:
    fields = [Number(name=stat, label=label, value=1, min=1, max=5) for stat, label in STATS.items()]
    yield Step("stats", "Stats", 1, fields)


@plugin.hook
def collect_budgets(build: Build) -> Iterator[Budget]:
    spent = [Modifier(label=label, amount=-build.number(stat, 1)) for stat, label in STATS.items()]
    yield Budget("points", "Points", [Modifier(label="To start with", amount=POINTS), *spent], lost=True)


@plugin.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    if step == "stats":
        body, wits = pick(ctx, (2, 3, 4)), pick(ctx, (2, 3, 4))
        build.choices.update(body=body, wits=wits, heart=POINTS - body - wits)


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    for stat in STATS:
        setattr(ctx.data(build.character, Scores), stat, build.number(stat, 1))


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    if sum(score(ctx, character, stat) for stat in STATS) > POINTS:
        yield f"The stats come to more than {POINTS}."
