"""The ruleset itself, and the manifests of its parts and of the rules that it lends."""

from collections.abc import Iterable

from dropleaf import Need, Plugin

book = Plugin(
    "norns",
    title="Shattered Norns",
    description="A d100 game of free will and deep magic: elemental wizardry, chaos shaping, essences and psionics.",
    layer="ruleset",
    rulesets=["norns"],
)


def part(name: str, description: str, *requires: str) -> Plugin:
    """For this game alone. It goes dormant with any subsystem or rule that it requires."""
    return Plugin(
        f"{book.id}.{name}",
        title=f"Norns {name.replace('_', ' ')}",
        description=description,
        layer="ruleset",
        rulesets=[book.id],
        requires=[book.id, *requires],
    )


def lent(
    name: str, title: str, description: str, *requires: str, needs: Iterable[Need] = (), default_on: bool = True
) -> Plugin:
    """A switch that any game can borrow. It must not require the root."""
    return Plugin(
        f"{book.id}.{name}",
        title=title,
        description=description,
        layer="option",
        requires=requires,
        default_on=default_on,
        lent_by=book.id,
        needs=needs,
    )
