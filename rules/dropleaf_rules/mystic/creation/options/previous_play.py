"""A replacement character starts with a point for each session of the one before."""

from collections.abc import Iterator

from dropleaf import Character, Choice, Context, Modifier, Option
from dropleaf_plugins.creation import Budget, Build, Step
from dropleaf_plugins.experience import experience_of
from dropleaf_rules.mystic.creation.plugin import creation_option

plugin = creation_option(
    "previous_play",
    "Credit for previous play",
    "A replacement character gets a point for each session in which the old one earned experience.",
    default_on=False,
)


def _sessions(ctx: Context, build: Build) -> dict[str, int]:
    """By each of this player's characters in play."""
    owner = build.character.owner
    own = [key for key in ctx.ids(Character) if owner and ctx.peek(key, "owner") == owner and ctx.peek(key, "ready")]
    return {key: experience_of(ctx, ctx.get(Character, key)).sessions for key in own}


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    sessions = _sessions(ctx, build)
    options = [Option(value=key, label=f"{ctx.peek(key, 'name')} (gives {count})") for key, count in sessions.items()]
    if options:
        choice = Choice(
            name="replaces", label="Replaces", options=[Option(value="", label="Nobody"), *options], value=""
        )
        yield Step("origin", "Origin", 10, [choice])


@plugin.hook
def collect_budgets(ctx: Context, build: Build) -> Iterator[Budget]:
    if sessions := _sessions(ctx, build).get(build.text("replaces")):
        yield Budget("points", "", [Modifier(label="Previous play", amount=sessions)])
