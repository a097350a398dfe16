"""What every table has, whatever the game. It is a plugin like any other, and always on."""

from pathlib import Path

from dropleaf.extensions.catalog import Catalog
from dropleaf.extensions.discovery import discover
from dropleaf.tabletop import (  # noqa: F401  Importing a module registers what it holds.
    areas,
    bouts,
    calculators,
    character_commands,
    character_files,
    character_sheet,
    chat,
    faults,
    handouts,
    house_rules,
    maps,
    markings,
    panels,
    prompting,
    roll_requests,
    save_points,
    saved_rolls,
    scenes,
    seats,
    sight,
    sound,
    switch_previews,
    switchboard,
    table_panels,
    table_setup,
    time_passing,
    token_commands,
    token_groups,
    tracing,
    undo,
)
from dropleaf.tabletop.core import BUILT_IN


def load_catalog(plugin_dir: Path | None = None) -> Catalog:
    return Catalog([*BUILT_IN, *discover(plugin_dir)])
