"""How much of a tile a seat may be sent."""

from dropleaf.engine.context import Context
from dropleaf.geometry.masks import Bits
from dropleaf.media.tiling import Tile
from dropleaf.tabletop.scenes import Picture, Scene, is_limited
from dropleaf.tabletop.sight.recording import known_within
from dropleaf.tabletop.sight.records import squares_per_cell
from dropleaf.tabletop.sight.resampling import covered, edges


def known_of(ctx: Context, scene: Scene, picture: Picture, tile: Tile) -> Bits | None:
    """One bit for each block of the tile's grain, or None for all of it."""
    if ctx.actor.gm or not is_limited(ctx, scene.id):
        return None
    left, top, right, bottom = tile.box
    per_cell = squares_per_cell(scene)
    across = edges(left, right, tile.grain, picture.left, per_cell / picture.pixels_per_cell)
    down = edges(top, bottom, tile.grain, picture.top, per_cell / picture.pixels_per_cell)
    cells = (float(edge) / per_cell for edge in (across[0], down[0], across[-1], down[-1]))
    known = covered(known_within(ctx, scene, ctx.actor.seat or "", *cells), across, down)
    return None if known.all() else known
