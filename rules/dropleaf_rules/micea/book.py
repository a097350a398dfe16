"""The ruleset itself, and the manifests of its parts and optional rules."""

from dropleaf import Plugin

book = Plugin(
    "micea",
    title="Micea",
    description="A point-buy d20 game of mice and other small beasts, with clans, black powder and sorcery.",
    layer="ruleset",
    rulesets=["micea"],
)


def part(name: str, description: str, *needs: str) -> Plugin:
    """It goes dormant with any subsystem or part that it needs."""
    return Plugin(
        f"{book.id}.{name}",
        title=f"Micea {name}",
        description=description,
        layer="ruleset",
        rulesets=[book.id],
        requires=[book.id, *needs],
    )


def option(name: str, title: str, description: str, *needs: str) -> Plugin:
    """The book has no optional rules. Ours are on by default, and switch bookkeeping off."""
    return Plugin(
        f"{book.id}.{name}",
        title=title,
        description=description,
        layer="option",
        rulesets=[book.id],
        requires=[book.id, *needs],
        default_on=True,
    )
