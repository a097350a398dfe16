"""When to look for garbage. A full look stops every table, for a second or more on a server with hundreds."""

import asyncio
import gc
import sys

_OBJECTS_BETWEEN_LOOKS = 2000
_NEVER = 2**31 - 1
_GROWTH = 1.25
_CHECK_SECONDS = 5


async def collect_garbage() -> None:
    """Python would take a full look whenever many objects had been replaced. This waits until there are more."""
    gc.freeze()  # The loaded code is never garbage.
    gc.set_threshold(_OBJECTS_BETWEEN_LOOKS, 0, _NEVER)
    gc.enable()
    after_last = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_CHECK_SECONDS)
        if sys.getallocatedblocks() > after_last * _GROWTH:
            gc.collect()
            after_last = sys.getallocatedblocks()
