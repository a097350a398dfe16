"""What a house rule's condition can ask about. Each active plugin offers its own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from dropleaf.engine.context import Context
from dropleaf.tabletop.adjustments import collect_targets
from dropleaf.tabletop.borrowing import Stat, collect_stats
from dropleaf.tabletop.core import core
from dropleaf.tabletop.tally import Query


@dataclass(frozen=True, slots=True)
class Fact:
    id: str  # Stored rules find it by this, so keep it.
    label: str  # "The target is prone", or for a number, "Distance in feet".
    value: Callable[[Context, Query], int | None]  # None: it has no answer here, so no condition on it holds.
    is_number: bool = False
    group: str | None = None


@core.collects
def collect_facts(ctx: Context) -> Iterable[Fact]:
    """What the GM can pick as a condition in the house-rule editor. A yes or no is given as True or False."""
    return ()


def _stat(stat: Stat) -> Fact:
    def value(ctx: Context, query: Query) -> int:
        return stat.value(ctx, query.character)

    return Fact(f"stat:{stat.id}", f"The roller's {stat.label}", value, is_number=True, group="The roller")


def _also(target: str, label: str) -> Fact:
    return Fact(f"also:{target}", f"It is among: {label}", lambda _, query: query.concerns(target), group="The roll")


def _own_facts(ctx: Context) -> Iterator[Fact]:
    yield Fact("party", "The roller is a player character", lambda _, query: query.character.party, group="The roller")
    yield from map(_stat, collect_stats(ctx))


def facts_of(ctx: Context) -> dict[str, Fact]:
    rolls = (_also(option.value, option.label) for option in collect_targets(ctx))
    return {fact.id: fact for fact in (*_own_facts(ctx), *collect_facts(ctx), *rolls)}
