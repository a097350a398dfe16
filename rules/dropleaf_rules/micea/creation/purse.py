"""Starting money."""

from collections.abc import Iterator

from dropleaf import Context, Figure, Number
from dropleaf_plugins.creation import Build, Step
from dropleaf_plugins.wealth import currency, post
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.creation import draft
from dropleaf_rules.micea.creation.draft import MONEY
from dropleaf_rules.micea.numbers import QUARTERS
from dropleaf_rules.micea.tables import figures

plugin = part("starting_money", "Guilders for character points.", draft.plugin.id, "wealth")


def quarters_for(ctx: Context, points: int) -> int:
    return points * figures(ctx).guilders_per_point * QUARTERS


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    hint = f"{figures(ctx).guilders_per_point} Gu for each. The shop is on your sheet once you finish."
    purse = Figure(label="Purse", text=currency(ctx).show(quarters_for(ctx, build.number(MONEY))))
    yield Step("money", "Money", 60, [Number(name=MONEY, label="CP on money", hint=hint, min=0, max=1000), purse])


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    post(ctx, build.character, quarters_for(ctx, build.number(MONEY)), "Starting money")
