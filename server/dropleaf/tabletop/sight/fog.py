"""Fog that the GM paints. A fogged scene starts covered, and each patch, in order, clears a part or covers it again."""

from typing import Annotated

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Link
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Id, Model
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import Coordinate, OneScene, Scene, Scenery, delete_scenery

_MOST_PATCHES = 1000


@core.entity
class FogPatch(Scenery):
    kind = "fog_patch"

    scene: Annotated[str, Link.PART_OF]
    points: list[float]  # x, y, x, y…
    width: float  # Of a brush along the points; 0 fills their outline.
    clears: bool


class Paint(Model):
    scene: Id
    points: Annotated[list[Coordinate], Field(min_length=2, max_length=2000)]
    width: Annotated[float, Field(ge=0, le=100)] = 0
    clears: bool = True


@core.command("fog.paint", "Paint fog")
def paint(ctx: Context, args: Paint) -> FogPatch:
    scene = ctx.get(Scene, args.scene)
    if len(args.points) % 2 or (not args.width and len(args.points) < 6):
        raise invalid("Give the points as x, y, x, y…, and at least three for an outline.")
    if not scene.fog:
        raise Refusal("Switch this scene's painted fog on first.")
    if len(ctx.ids(FogPatch, of=scene)) >= _MOST_PATCHES:
        raise Refusal(f"A scene can have {_MOST_PATCHES:,} strokes of fog. Reset its fog to go on.", code="limit")
    ctx.describe("Clear some fog" if args.clears else "Cover with fog")
    return ctx.add(FogPatch(**args.model_dump()))


@core.command("fog.reset", "Reset the fog")
def reset(ctx: Context, args: OneScene) -> None:
    """Covers the scene again, and players forget what they explored. Undo brings that back."""
    scene = ctx.get(Scene, args.scene)
    delete_scenery(ctx, ctx.ids(FogPatch, of=scene))
    scene.memory = ctx.run.seq
