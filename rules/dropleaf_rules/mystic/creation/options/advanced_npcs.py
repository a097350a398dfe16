"""An older NPC is built on more points."""

from collections.abc import Iterator

from dropleaf import Context, FormField, Modifier, Number
from dropleaf_plugins.aging import age_of
from dropleaf_plugins.creation import Budget, Build, Step
from dropleaf_rules.mystic.creation.plugin import POINTS_PER_NPC_YEAR, creation_option
from dropleaf_rules.mystic.drafts import Draft

plugin = creation_option("advanced_npcs", "Advanced NPCs", "An NPC gets 10 more points for each added year of age.")


def _field() -> Number:
    hint = f"Each gives {POINTS_PER_NPC_YEAR} more construction points."
    return Number(name="npc_years", label="Added years of age", min=0, max=100, hint=hint)


def _years(build: Build) -> int:
    return build.number("npc_years") if build.npc else 0


@plugin.hook
def collect_npc_fields() -> Iterator[FormField]:
    yield _field()


@plugin.hook
def collect_steps(build: Build) -> Iterator[Step]:
    if build.npc:
        yield Step("origin", "Origin", 10, [_field()])


@plugin.hook
def collect_budgets(build: Build) -> Iterator[Budget]:
    if years := _years(build):
        yield Budget("points", "", [Modifier(label="Added years", amount=POINTS_PER_NPC_YEAR * years)])


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    if (age := age_of(ctx, build.character)).years is not None:
        age.years += _years(build)
        age.years_spared += _years(build) * ("ageless" in Draft(ctx, build).traits)
