"""numpy, shapely and Pillow are loaded when first wanted, in a thread: on the event loop, every table would pause."""

import asyncio
from importlib import import_module

from dropleaf.engine.state import State
from dropleaf.engine.table import Request

_SIGHT = "dropleaf.tabletop.sight.recording"
_loaded: set[str] = set()


async def load(module: str) -> None:
    if module not in _loaded:
        await asyncio.to_thread(import_module, module)
        _loaded.add(module)


async def load_sight_if_wanted(state: State, request: Request | None = None) -> None:
    if _SIGHT in _loaded:
        return
    scenes = [state.entities[key] for key in state.index.get(("kind", "scene"), ())]
    settings = [*scenes, request.args] if request else scenes
    if ("kind", "wall") in state.index or any(each.get("vision") or each.get("fog") for each in settings):
        await load(_SIGHT)
