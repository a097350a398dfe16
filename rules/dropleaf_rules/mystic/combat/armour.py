"""Which piece of armour takes a blow."""

from collections.abc import Iterator
from dataclasses import dataclass

from dropleaf import Context, Modifier
from dropleaf_plugins.combat import Blow, durability_left
from dropleaf_plugins.inventory import Item
from dropleaf_rules.mystic.combat.formulas.harming import Piece, Plate, best_plate
from dropleaf_rules.mystic.combat.gear import worn

_NOTE = "armour"


@dataclass(frozen=True, slots=True)
class Struck:
    item: Item
    rating: int
    wears: bool


def _plate(ctx: Context, blow: Blow) -> tuple[Item, Plate] | None:
    items, pieces = worn(ctx, blow.target), []
    for item, row in items:
        left = durability_left(ctx, item)
        pieces.append(Piece(row, max(1, row.capacity) if left is None else left, wears=left is not None))
    place, tags = blow.location.id if blow.location else "none", blow.weapon.tags
    plate = best_plate(pieces, place, heat="heat" in tags or "fire" in tags, light="light" in tags)
    return None if plate is None or blow.ignores_armour else (items[plate.index][0], plate)


def soak_modifiers(ctx: Context, blow: Blow) -> Iterator[Modifier]:
    if found := _plate(ctx, blow):
        yield Modifier(id="armour", label=found[0].name, amount=min(found[1].rating, blow.damage), rule="Armour")


def note_armour(ctx: Context, blow: Blow) -> None:
    """Noted before any rule wears it, so that each sees the piece as it was when struck."""
    if found := _plate(ctx, blow):
        blow.notes[_NOTE] = [found[0].id, found[1].rating, found[1].wears]


def armour_struck(ctx: Context, blow: Blow) -> Struck | None:
    match blow.notes.get(_NOTE):
        case [str(key), int(rating), bool(wears)] if item := ctx.find(Item, key):
            return Struck(item, rating, wears)
    return None
