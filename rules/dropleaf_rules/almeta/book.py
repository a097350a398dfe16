"""The ruleset itself, and the manifests of its parts and optional rules."""

from dropleaf import Plugin

book = Plugin(
    "almeta",
    title="AlMeta",
    description="Percentile fantasy with rolled potential, chosen growth and born talents.",
    layer="ruleset",
    rulesets=["almeta"],
)


def part(name: str, description: str, *needs: str) -> Plugin:
    """It goes dormant with any subsystem or part that it needs."""
    return Plugin(
        f"{book.id}.{name}",
        title=f"AlMeta {name.replace('_', ' ')}",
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


def lent(name: str, title: str, description: str, *needs: str) -> Plugin:
    """An optional rule that any game may borrow."""
    return Plugin(
        f"{book.id}.{name}", title=title, description=description, layer="option", requires=needs, lent_by=book.id
    )
