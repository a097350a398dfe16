"""Inventory: items on characters. A book supplies the wares and what they do."""

from dropleaf_plugins.inventory import commands, sheet  # noqa: F401  Importing a module registers what it holds.
from dropleaf_plugins.inventory.hands import Grip, hand_objections, make_room
from dropleaf_plugins.inventory.items import (
    Item,
    Ware,
    carried,
    collect_equip_objections,
    collect_wares,
    equipped,
    find_ware,
    give,
    set_equipped,
    use_up,
)
from dropleaf_plugins.inventory.plugin import plugin

__all__ = [
    "Grip",
    "Item",
    "Ware",
    "carried",
    "collect_equip_objections",
    "collect_wares",
    "equipped",
    "find_ware",
    "give",
    "hand_objections",
    "make_room",
    "plugin",
    "set_equipped",
    "use_up",
]
