"""`dropleaf doctor`'s look at one table. It changes nothing."""

import asyncio
from collections.abc import AsyncIterator
from typing import cast

from dropleaf.archives.vault import Vault
from dropleaf.engine.registry import RULES
from dropleaf.engine.secrecy import ANY_GM
from dropleaf.engine.table import Table
from dropleaf.extensions.catalog import Catalog
from dropleaf.live.records import Records
from dropleaf.tabletop.custody import files_of


async def problems_of(vault: Vault, table_id: str) -> AsyncIterator[str]:
    try:
        table = Table(vault.setup, *(await Records(vault.store, table_id).load() or (0, {})))
        rules = table.state.entities[RULES]
    except (ValueError, LookupError, TypeError) as error:
        yield f"It does not load ({type(error).__name__}: {error}). Restore it from a backup."
        return
    wanted = [rules["ruleset"], *(key for key, is_on in rules["switches"].items() if is_on)]
    for key in wanted:
        if key not in cast(Catalog, vault.setup.installed).plugins:
            yield f"It uses the plugin {key}, which is not loaded. Install it, or pass --plugin-dir."
    table.entities_for(ANY_GM)
    for fault in dict.fromkeys(map(str, table.views.faults)):
        yield f"{fault}."
    for name, title in files_of(table.state.entities):
        if not await asyncio.to_thread(vault.media.is_sound, table_id, name):
            yield f"The file for {title} is missing or damaged: {vault.media.path(table_id, name)}"
    for name in await vault.store.damage(table_id):
        yield f"A part of its old history is missing or damaged: {name}"
