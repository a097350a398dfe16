"""The simulator's side of the rules: a plugin that knows how to fight plays one bout to its end."""

from collections.abc import Iterator
from dataclasses import dataclass

from dropleaf.engine.context import Context
from dropleaf.engine.registry import RULES
from dropleaf.engine.widgets import Choice, Option, Widget
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import Nothing, catalog_of, core
from dropleaf.tabletop.house_rules.modifiers import HouseRule
from dropleaf.tabletop.house_rules.tables import changed_rows

TABLE_EDITS = "table_edits"


@dataclass(frozen=True, slots=True)
class Bout:
    side: list[Character]
    against: list[Character]


@dataclass(frozen=True, slots=True)
class BoutResult:
    won: bool | None  # By `side`. None is a draw.
    rounds: int
    deaths: int  # On `side`.
    kills: int
    tactics: str  # How it was played, for the report.


@core.decides
def decide_bout(ctx: Context, bout: Bout) -> BoutResult | None:
    """Plays a whole fight for the simulator, on a copy with no map. Every prompt takes its default at once."""


@core.look("simulation.rules", "List the rules that can be simulated")
def comparable_rules(ctx: Context, args: Nothing) -> Iterator[Widget]:
    options = [Option(value="", label="None: the table as it is")]
    options += [Option(value=rule.id, label=rule.wording.name, group="House rules") for rule in ctx.all(HouseRule)]
    if changed_rows(ctx):
        options.append(Option(value=TABLE_EDITS, label="The changes to the book's tables", group="House rules"))
    for layer, group in (("house", "House rules"), ("option", "Optional rules")):
        fitting = catalog_of(ctx).fitting(ctx.peek(RULES, "ruleset"))
        options += [Option(value=each.id, label=each.title, group=group) for each in fitting if each.layer == layer]
    yield Choice(name="rule", label="Compare with and without", options=options)
