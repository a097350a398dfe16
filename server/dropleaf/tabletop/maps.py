"""A scene made from an uploaded map, and the grid on its picture."""

import math
from itertools import repeat
from typing import Annotated

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Id, Model, Name
from dropleaf.tabletop.core import core
from dropleaf.tabletop.markings import Marking
from dropleaf.tabletop.scenes import (
    MOST_CELLS,
    NewScene,
    OneScene,
    Picture,
    Scene,
    add_scene,
    react_scene_resized,
    things_on,
)
from dropleaf.tabletop.sight.fog import FogPatch
from dropleaf.tabletop.sight.lights import WHITE, Light
from dropleaf.tabletop.sight.walls import Wall

_SLIVER = 0.02  # Of a cell. So little of the picture past a grid line gets no cell of its own.


class MapFile(Model):
    file: str
    width: int
    height: int
    levels: int


class NewMap(Model):
    """The web layer has read and checked the file."""

    name: Name
    columns: int
    rows: int
    pixels_per_cell: float
    left: float = 0
    top: float = 0
    picture: MapFile | None = None
    walls: list[list[float]] = []  # x1, y1, x2, y2.
    doors: list[list[float]] = []  # The same, then 1 if it is open.
    lights: list[list[float]] = []  # x, y, radius.
    light_colours: list[str] = []  # In the same order. Empty if they are all white.


@core.command("map.add", "Bring in a map", who="server")
def add_map(ctx: Context, args: NewMap) -> Scene:
    scene = add_scene(ctx, NewScene(name=args.name, columns=args.columns, rows=args.rows))
    if args.picture:
        _lay(ctx, scene, args.picture, args.pixels_per_cell, args.left, args.top)
    for x1, y1, x2, y2 in args.walls:
        ctx.add(Wall(scene=scene.id, x1=x1, y1=y1, x2=x2, y2=y2))
    for x1, y1, x2, y2, is_open in args.doors:
        ctx.add(Wall(scene=scene.id, x1=x1, y1=y1, x2=x2, y2=y2, type="door", open=bool(is_open)))
    for (x, y, radius), colour in zip(args.lights, args.light_colours or repeat(WHITE), strict=False):
        ctx.add(Light(scene=scene.id, x=x, y=y, radius=radius, colour=colour))
    ctx.describe(f"Bring in the map {args.name}")
    return scene


class NewPicture(Model):
    scene: Id
    picture: MapFile


@core.command("map.set_picture", "Change a scene's picture", who="server")
def set_picture(ctx: Context, args: NewPicture) -> Scene:
    """One of the same size, such as the same map by night, keeps the grid. Any other is fitted inside the scene."""
    scene, new = ctx.get(Scene, args.scene), args.picture
    if (old := scene.picture) and (old.width, old.height) == (new.width, new.height):
        _lay(ctx, scene, new, old.pixels_per_cell, old.left, old.top)
    else:
        _lay(ctx, scene, new, max(new.width / scene.columns, new.height / scene.rows), 0, 0)
    return scene


def _lay(ctx: Context, scene: Scene, new: MapFile, pixels_per_cell: float, left: float, top: float) -> None:
    size = new.model_dump(exclude={"file"})
    scene.picture = Picture(key=ctx.run.new_id(), **size, pixels_per_cell=pixels_per_cell, left=left, top=top)
    scene.picture_file, scene.art = new.file, None


class Alignment(OneScene):
    pixels_per_cell: Annotated[float, Field(ge=1, le=100_000)]
    left: Annotated[float, Field(ge=-1e6, le=1e6)] = 0  # Any pixel at which two grid lines cross.
    top: Annotated[float, Field(ge=-1e6, le=1e6)] = 0


@core.command("scene.align", "Align the grid")
def align(ctx: Context, args: Alignment) -> None:
    scene, size = ctx.get(Scene, args.scene), args.pixels_per_cell
    if (old := scene.picture) is None:
        raise Refusal("This scene has no picture to align the grid with.")
    (left, columns), (top, rows) = span(old.width, size, args.left), span(old.height, size, args.top)
    if max(columns, rows) > MOST_CELLS:
        raise invalid(f"Those cells are too small: a scene can be {MOST_CELLS:,} cells a side at most.")
    if (size, left, top) != (old.pixels_per_cell, old.left, old.top):
        _follow(ctx, scene, old.pixels_per_cell / size, (old.left - left) / size, (old.top - top) / size)
        scene.memory = ctx.run.seq  # What was explored lay on the old grid, and would now uncover other art.
    scene.picture = old.model_copy(update={"pixels_per_cell": size, "left": left, "top": top})
    scene.columns, scene.rows = columns, rows
    react_scene_resized(ctx, scene)


def span(pixels: int, pixels_per_cell: float, line: float) -> tuple[float, int]:
    """Given any grid line: the pixel at which the first cell starts, and how many cells cover the picture."""
    start = line % pixels_per_cell
    if start > _SLIVER * pixels_per_cell:
        start -= pixels_per_cell
    return start, max(1, math.ceil((pixels - start) / pixels_per_cell - _SLIVER))


def _follow(ctx: Context, scene: Scene, factor: float, across: float, down: float) -> None:
    """Everything stays where it is on the picture."""

    def moved(x: float, y: float) -> tuple[float, float]:
        return round(x * factor + across, 6), round(y * factor + down, 6)

    for wall in ctx.all(Wall, of=scene):
        (wall.x1, wall.y1), (wall.x2, wall.y2) = moved(wall.x1, wall.y1), moved(wall.x2, wall.y2)
    for light in ctx.all(Light, of=scene):
        (light.x, light.y), light.radius = moved(light.x, light.y), light.radius * factor
    for patch in ctx.all(FogPatch, of=scene):
        pairs = zip(patch.points[::2], patch.points[1::2], strict=True)
        patch.points, patch.width = [value for pair in pairs for value in moved(*pair)], patch.width * factor
    for thing in things_on(ctx, scene):
        thing.x, thing.y = moved(thing.x, thing.y)
        if isinstance(thing, Marking):
            thing.points = [value * factor for value in thing.points]
