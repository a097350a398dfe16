"""A new character's age."""

from collections.abc import Iterator

from dropleaf import Context, Number
from dropleaf_plugins.aging import set_age
from dropleaf_plugins.creation import Build, Step
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.creation import draft

plugin = part("starting_age", "A new character's age, which has no effect.", draft.plugin.id, "aging")

AGE = "age"
_USUAL = 20


@plugin.hook
def collect_steps() -> Iterator[Step]:
    yield Step("origin", "Race", 10, [Number(name=AGE, label="Age", value=_USUAL, min=1, max=1000)])


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    set_age(ctx, build.character, build.number(AGE, _USUAL))
