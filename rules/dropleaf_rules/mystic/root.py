"""The ruleset's own plugin, and the makers of its parts and optional rules."""

from collections.abc import Iterable

from dropleaf import Model, Plugin

BOOK = "mystic"

root = Plugin(
    BOOK,
    title="Mystic Earth",
    description="Magic in the modern world: percentile skills, point-built characters and quick, dangerous fights.",
    layer="ruleset",
    rulesets=[BOOK],
)


def part(name: str, title: str, description: str, *, requires: Iterable[str]) -> Plugin:
    """What the book supplies to a subsystem. It goes dormant when anything it requires is off."""
    return Plugin(
        f"{BOOK}.{name}",
        title=title,
        description=description,
        layer="ruleset",
        rulesets=[BOOK],
        requires=[BOOK, *requires],
    )


def option(
    name: str,
    title: str,
    description: str,
    *,
    requires: Iterable[str],
    default_on: bool = True,
    settings: type[Model] | None = None,
) -> Plugin:
    """A rule that the GM can switch."""
    return Plugin(
        f"{BOOK}.{name}",
        title=title,
        description=description,
        layer="option",
        rulesets=[BOOK],
        requires=requires,
        default_on=default_on,
        settings=settings,
    )
