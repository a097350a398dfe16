"""An example of each hook of creation, which the reference prints and the tests play."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Number, Plugin
from dropleaf_plugins.creation import Budget, Build, Problem, Step, pick

plugin = Plugin("creation_hooks", title="Examples", description="One of each hook.", requires=["creation"])


@plugin.hook
def collect_budgets(build: Build) -> Iterator[Budget]:
    lines = [Modifier(label="To spend", amount=2), Modifier(label="Friends", amount=-build.number("friends"))]
    yield Budget("favours", "Favours", lines)


@plugin.hook
def collect_file_objections(character: Character) -> Iterator[str]:
    if len(character.name) < 2:
        yield "A name has two letters at least."


@plugin.hook
def collect_npc_fields() -> Iterator[Number]:
    yield Number(name="friends", label="Friends", min=0, max=5)


@plugin.hook
def collect_problems(build: Build) -> Iterator[Problem]:
    if not build.number("friends"):
        yield Problem("Everyone needs a friend.", "unfinished")


@plugin.hook
def collect_steps() -> Iterator[Step]:
    yield Step("ties", "Ties", 90, [Number(name="friends", label="Friends", min=0, max=5)])


@plugin.hook
def react_built(build: Build) -> None:
    build.character.notes = f"Friends: {build.number('friends')}"


@plugin.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    if step == "ties":
        build.choices["friends"] = pick(ctx, (1, 2))
