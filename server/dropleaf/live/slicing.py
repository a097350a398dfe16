"""A map brings thousands of walls in one commit. Their views are worked out in slices, while other tables play."""

import asyncio
from collections.abc import Collection

from dropleaf.engine.model import Json
from dropleaf.engine.outcome import Outcome
from dropleaf.engine.secrecy import Viewer
from dropleaf.engine.table import Table
from dropleaf.tabletop.sight.walls import Wall

_SLICE = 100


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
