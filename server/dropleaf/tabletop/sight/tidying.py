"""Clears away the records of scenes and seats that are gone. Undo can bring a scene back, so a few are kept."""

from dropleaf.engine.context import Context
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import Scene
from dropleaf.tabletop.sight.records import (
    Explored,
    Outlook,
    Record,
    SceneSight,
    memory_prefix,
    sight_id,
    squares_per_cell,
)

RETIRED = "retired_memories"
_KEPT_FOR_UNDO = 10


@core.entity
class RetiredMemories(Record):
    """What was explored of scenes since deleted, reset or aligned."""

    kind = RETIRED

    prefixes: list[str] = []  # Oldest first.


def tidy(ctx: Context) -> None:
    scenes = ctx.all(Scene)
    gone = set(ctx.ids(SceneSight)) - {sight_id(scene.id) for scene in scenes}
    for key in ctx.ids(Outlook):
        if ctx.peek(ctx.peek(key, "seat"), "gm") is not False or not ctx.peek(ctx.peek(key, "scene"), "name"):
            gone.add(key)
    current = {memory_prefix(scene.id, scene.memory, squares_per_cell(scene)) for scene in scenes}
    stale: dict[str, list[str]] = {}
    for key in ctx.ids(Explored):
        prefix = memory_prefix(*(ctx.peek(key, name) for name in ("scene", "memory", "per_cell")))
        if not ctx.peek(ctx.peek(key, "seat"), "name"):
            gone.add(key)
        elif prefix not in current:
            stale.setdefault(prefix, []).append(key)
    before = ctx.peek(RETIRED, "prefixes") or []
    oldest_first = [prefix for prefix in dict.fromkeys([*before, *stale]) if prefix in stale]
    gone.update(key for prefix in oldest_first[:-_KEPT_FOR_UNDO] for key in stale[prefix])
    for key in gone:
        ctx.run.draft.replace(key, None)
    if (kept := oldest_first[-_KEPT_FOR_UNDO:]) != before:
        ctx.add(RetiredMemories(id=RETIRED, prefixes=kept))
