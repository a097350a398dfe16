"""Adds up a number from a base and every plugin's modifiers, keeping the lines."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from dropleaf.engine.context import Context
from dropleaf.engine.model import Json
from dropleaf.engine.modifiers import Breakdown, Modifier
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core


@dataclass(frozen=True, slots=True)
class Query:
    """Which number is wanted, and for whom."""

    target: str  # Such as "attack", "defence", "damage", "check" or "initiative".
    character: Character
    tags: frozenset[str] = frozenset()  # Such as the skill that is used.
    about: object = None  # What the subsystem is in the middle of, such as the attack.

    def concerns(self, name: str) -> bool:
        return name == self.target or name in self.tags


@core.collects
def collect_modifiers(ctx: Context, query: Query) -> Iterable[Modifier]:
    """Lines for a sum. Yield one with a `target` and it counts only where the query concerns that."""
    return ()


def tally(
    ctx: Context, query: Query, base: Iterable[Modifier] = (), *, without: Collection[str] = (), unit: str = ""
) -> Breakdown:
    """`without` holds the ids that the roller unticked. Those, and replaced lines, stay in the list unapplied."""
    manifests = ctx.run.rules.manifests
    found = [("", modifier) for modifier in base] + _offered(ctx, query)
    lines: list[Modifier] = []
    for plugin, offered in found:
        if (offered.target and not query.concerns(offered.target)) or not (
            offered.amount or offered.fixed or offered.id
        ):
            continue
        if offered.id and offered.seen_by is None:
            for earlier in lines:
                if earlier.id == offered.id:
                    earlier.applied = False
        name, source = offered.id or offered.label, offered.source or (manifests[plugin].title if plugin else None)
        unticked = name in without and not offered.fixed and (offered.seen_by is None or ctx.actor.gm)
        changed: Json = {"id": name, "source": source, "target": None, "applied": offered.applied and not unticked}
        lines.append(Modifier(**offered.__dict__ | changed))
        if plugin and offered.amount and changed["applied"]:
            ctx.run.trace.note(plugin, f"{offered.label} {offered.amount:+} to {query.character}'s {query.target}")
    return Breakdown(modifiers=[line for line in lines if line.amount or line.fixed], unit=unit)


def _offered(ctx: Context, query: Query) -> list[tuple[str, Modifier]]:
    if ctx.run.memo is None or query.about is not None:
        return collect_modifiers.by_plugin(ctx, query)

    def collect() -> list[tuple[str, Modifier]]:
        ctx.get(Character, query.character.id)  # The hooks are handed it, and so have read it.
        return collect_modifiers.by_plugin(ctx, query)

    return ctx.run.recall((query.character.id, query.target, query.tags), collect)
