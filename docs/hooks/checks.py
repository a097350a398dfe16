"""An example of each hook of checks, which the reference prints and the tests play."""

from collections.abc import Iterator

from dropleaf import Context, Modifier, Plugin, Query, report
from dropleaf_plugins.checks import Ability, Grade, Method, Rating, Result, Rolled

plugin = Plugin("checks_hooks", title="Examples", description="One of each hook.", requires=["checks"])


@plugin.hook
def collect_abilities() -> Iterator[Ability]:
    yield Ability("fortune", "Fortune")


@plugin.hook
def decide_grade(result: Result) -> Grade | None:
    return "critical" if result.face == result.target else None


@plugin.hook
def decide_method(query: Query) -> Method | None:
    d20 = Method(20, lambda target, face: "success" if face <= target else "failure")
    return d20 if query.concerns("fortune") else None


@plugin.hook
def decide_rating(ability: str) -> Rating | None:
    return Rating("Fortune", [Modifier(label="Fortune", amount=10, fixed=True)]) if ability == "fortune" else None


@plugin.hook
def decide_second_try(query: Query, result: Result) -> str | None:
    return "Heroes' luck" if query.character.party and not result.passed else None


@plugin.hook
def react_check(ctx: Context, rolled: Rolled) -> None:
    if rolled.result.face == 1 and rolled.mode == "open":
        report(ctx, rolled.query.character, "A natural 1")
