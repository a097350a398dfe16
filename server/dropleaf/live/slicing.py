"""Views that take long, such as a first snapshot or a map's walls, are worked out in slices while other tables play."""

import asyncio
import time
from collections.abc import Collection

from dropleaf.engine.model import Json
from dropleaf.engine.outcome import Outcome
from dropleaf.engine.secrecy import Viewer
from dropleaf.engine.table import Table
from dropleaf.tabletop.sight.walls import Wall

_SLICE = 100
_SLICE_SECONDS = 0.005


async def entities_in_slices(table: Table, viewer: Viewer) -> dict[str, Json]:
    """As `Table.entities_for`, which finds each view ready."""
    pause_at = time.monotonic() + _SLICE_SECONDS
    for entity_id in table.state.entities:
        table.views.view(entity_id, viewer)
        if time.monotonic() > pause_at:
            await asyncio.sleep(0)
            pause_at = time.monotonic() + _SLICE_SECONDS
    return table.entities_for(viewer)


async def apply_in_slices(table: Table, outcome: Outcome, viewers: Collection[Viewer]) -> dict[Viewer, Json]:
    """As `Table.apply`. No other view reads a wall, so new ones can follow the rest and join the same update."""
    if len(outcome.changes) <= _SLICE:
        return table.apply(outcome, viewers)
    rest = dict(outcome.changes)
    new = [key for key, change in rest.items() if not change.before and (change.after or {})["kind"] == Wall.kind]
    slices = [{key: rest.pop(key) for key in new[start : start + _SLICE]} for start in range(0, len(new), _SLICE)]
    updates = table.apply(outcome._replace(changes=rest), viewers)
    for walls in slices:
        await asyncio.sleep(0)
        for viewer, update in table.apply(outcome._replace(changes=walls, messages=[]), viewers).items():
            updates.setdefault(viewer, {"seq": outcome.seq}).setdefault("changes", {}).update(update["changes"])
    return updates
