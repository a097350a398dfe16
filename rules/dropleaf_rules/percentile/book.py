"""The ruleset itself, and the manifests of its parts and optional rules."""

from dropleaf import Plugin

book = Plugin(
    "percentile",
    title="Percentile",
    description="A short, lethal d100 game: roll under your skill, and try not to get hit.",
    layer="ruleset",
    rulesets=["percentile"],
)


def part(name: str, description: str, *needs: str) -> Plugin:
    """It goes dormant with any subsystem or part that it needs."""
    return Plugin(
        f"{book.id}.{name}",
        title=f"Percentile {name}",
        description=description,
        layer="ruleset",
        rulesets=[book.id],
        requires=[book.id, *needs],
    )


def option(name: str, title: str, description: str, *needs: str, default_on: bool = False) -> Plugin:
    return Plugin(
        f"{book.id}.{name}",
        title=title,
        description=description,
        layer="option",
        rulesets=[book.id],
        requires=[book.id, *needs],
        default_on=default_on,
    )
