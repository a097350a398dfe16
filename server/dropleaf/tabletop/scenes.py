"""The table itself, and its scenes. Each player is on the one that is shown, unless the GM has sent them elsewhere."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity, Link, Named
from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Id, Model, Name
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, Audience, Seen
from dropleaf.tabletop.core import core
from dropleaf.tabletop.seats import Seat

TABLE = "table"
MOST_CELLS = 1000
Cells = Annotated[int, Field(ge=1, le=MOST_CELLS)]
Scale = Annotated[float, Field(gt=0, le=1_000_000)]
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
# Neighbouring hexes are one cell apart, centre to centre, so every grid measures distance alike.
GridType = Literal["square", "hex_pointy", "hex_flat", "none"]
HEX_STEP = 3**0.5 / 2  # From one line of hexes to the next.
_HEX_RADIUS = 1 / 3**0.5
Unit = Literal["ft", "yd", "m"]
_FEET_IN = {"ft": 1.0, "yd": 3.0, "m": 1 / 0.3048}
_USUAL_SCALE = {"ft": 5, "yd": 2, "m": 1.5}


@core.entity
class TableInfo(Entity):
    kind = "table"

    name: Annotated[str, Seen.EVERYONE]
    scene: Annotated[str | None, Seen.EVERYONE, Link.POINTS_AT] = None
    elsewhere: dict[str, str] = {}  # By seat, for a split party.
    demo: Annotated[bool, Seen.EVERYONE] = False

    def audience(self, ctx: Context) -> Audience:
        return EVERYONE


class Picture(Model):
    """An uploaded map. A point of the scene lies at the pixel `left + x * pixels_per_cell`, and likewise down."""

    key: str  # Changes when the picture does.
    width: int
    height: int
    levels: int  # Of tiles, each at half the size of the one before.
    pixels_per_cell: float
    left: float
    top: float


@core.entity
class Scene(Named):
    kind = "scene"

    columns: Annotated[int, Seen.EVERYONE]
    rows: Annotated[int, Seen.EVERYONE]
    scale: Annotated[float, Seen.EVERYONE] = 5  # The side of one cell, in `unit`.
    unit: Annotated[Unit, Seen.EVERYONE] = "ft"
    art: Annotated[Literal["crossroads"] | None, Seen.EVERYONE] = None  # Drawn by the client, 20 by 14 cells.
    picture: Annotated[Picture | None, Seen.EVERYONE] = None
    picture_file: Annotated[str | None, Seen.NOBODY] = None
    grid: Annotated[GridType, Seen.EVERYONE] = "square"
    vision: Annotated[bool, Seen.EVERYONE] = False  # A player sees only what their tokens have a line of sight to,
    dark: Annotated[bool, Seen.EVERYONE] = False  # and of that only what is lit,
    fog: Annotated[bool, Seen.EVERYONE] = False  # and only where the GM has cleared the painted fog.
    memory: Annotated[int, Seen.NOBODY] = 0  # Changing it makes players forget what they explored.

    def audience(self, ctx: Context) -> Audience:
        return scene_audience(ctx, self.id)

    @property
    def feet_per_cell(self) -> float:
        return self.scale * _FEET_IN[self.unit]


def scene_of(ctx: Context, seat: str) -> str | None:
    own: str | None = (ctx.peek(TABLE, "elsewhere") or {}).get(seat)
    return own if own and ctx.peek(own, "name") else ctx.peek(TABLE, "scene")


def scene_audience(ctx: Context, scene_id: str) -> Audience:
    if not ctx.peek(TABLE, "elsewhere"):
        return EVERYONE if ctx.peek(TABLE, "scene") == scene_id else GM_ONLY
    return Audience.of(*(seat for seat in ctx.ids(Seat) if scene_of(ctx, seat) == scene_id))


def is_shown(ctx: Context, scene_id: str) -> bool:
    """To any player."""
    return scene_audience(ctx, scene_id).has_players


def is_limited(ctx: Context, scene_id: str) -> bool:
    """Whether players see only a part of it."""
    return bool(ctx.peek(scene_id, "vision") or ctx.peek(scene_id, "fog"))


def sighting_id(entity_id: str) -> str:
    return f"seen:{entity_id}"


def map_audience(ctx: Context, scene_id: str, entity_id: str) -> Audience:
    """Who has a thing on a scene in sight."""
    there = scene_audience(ctx, scene_id)
    return there & Audience.of(*ctx.peek(sighting_id(entity_id), "seats") or ()) if is_limited(ctx, scene_id) else there


class OnMap(Entity):
    """Something at a point of a scene, seen by those who have that point in sight."""

    scene: Annotated[str, Seen.EVERYONE, Link.PART_OF]
    x: Annotated[float, Seen.EVERYONE]
    y: Annotated[float, Seen.EVERYONE]

    def audience(self, ctx: Context) -> Audience:
        return map_audience(ctx, self.scene, self.id)


class Scenery(Entity):
    """A scene may hold thousands, and nothing links to them, so they are deleted without a search for what does."""


def delete_scenery(ctx: Context, ids: Iterable[str]) -> None:
    for key in ids:
        ctx.run.draft.replace(key, None)


def things_on(ctx: Context, scene: Scene) -> list[OnMap]:
    kinds = [kind for kind in ctx.run.installed.kinds.values() if issubclass(kind, OnMap)]
    return [thing for kind in kinds for thing in ctx.all(kind, of=scene)]


def check_on_scene(scene: Scene, x: float, y: float) -> None:
    if not (0 <= x <= scene.columns and 0 <= y <= scene.rows):
        raise invalid(f"That is off the scene, which is {scene.columns} by {scene.rows} cells.")


def nearest_on_scene(scene: Scene, x: float, y: float) -> tuple[float, float]:
    def within(position: float, cells: int) -> float:
        return 0.5 if position < 0 else cells - 0.5 if position > cells else position

    return within(x, scene.columns), within(y, scene.rows)


def centre_of(scene: Scene, column: int, row: int) -> tuple[float, float]:
    """Odd rows of pointy hexes are set half a cell to the right, and odd columns of flat ones half a cell down."""
    if scene.grid == "hex_pointy":
        return column + 0.5 + row % 2 / 2, _HEX_RADIUS + row * HEX_STEP
    if scene.grid == "hex_flat":
        return _HEX_RADIUS + column * HEX_STEP, row + 0.5 + column % 2 / 2
    return column + 0.5, row + 0.5


@core.reacts
def react_scene_resized(ctx: Context, scene: Scene) -> None:
    """A scene has a new number of columns or rows."""


@core.decides
def decide_scene_unit(ctx: Context) -> Unit | None:
    """What a new scene is measured in, if the GM does not say. Feet otherwise."""


class NewScene(Model):
    name: Name
    columns: Cells
    rows: Cells
    scale: Scale | None = None  # Left out: 5 ft, 2 yd or 1.5 m.
    unit: Unit | None = None  # Left out: the game's own.
    grid: GridType = "square"
    vision: bool = False
    dark: bool = False
    fog: bool = False


@core.command("scene.create", "Make a scene")
def create_scene(ctx: Context, args: NewScene) -> Scene:
    ctx.describe(f"Make the scene {args.name}")
    return add_scene(ctx, args)


def add_scene(ctx: Context, new: NewScene) -> Scene:
    unit = new.unit or decide_scene_unit(ctx) or "ft"
    rest = new.model_dump(exclude={"unit", "scale"})
    return ctx.add(Scene(**rest, unit=unit, scale=new.scale or _USUAL_SCALE[unit]))


class OneScene(Model):
    scene: Id


class Showing(OneScene):
    seats: Annotated[list[Id], Field(min_length=1, max_length=100)] | None = None  # Left out: everyone.


@core.command("scene.show", "Show a scene")
def show_scene(ctx: Context, args: Showing) -> None:
    scene, table = ctx.get(Scene, args.scene), ctx.get(TableInfo, TABLE)
    if args.seats is None:
        table.scene, table.elsewhere = scene.id, {}
    for seat in [ctx.get(Seat, key) for key in args.seats or ()]:
        table.elsewhere.pop(seat.id, None)
        table.elsewhere |= {} if scene.id == table.scene else {seat.id: scene.id}
    ctx.describe(f"Show {scene.name}")


class SceneChange(OneScene):
    name: Name | None = None
    columns: Cells | None = None
    rows: Cells | None = None
    scale: Scale | None = None
    unit: Unit | None = None
    grid: GridType | None = None
    vision: bool | None = None
    dark: bool | None = None
    fog: bool | None = None


@core.command("scene.update", "Change a scene")
def update_scene(ctx: Context, args: SceneChange) -> None:
    scene = ctx.get(Scene, args.scene)
    for name, value in args.model_dump(exclude={"scene"}, exclude_none=True).items():
        setattr(scene, name, value)
    if args.columns or args.rows:
        react_scene_resized(ctx, scene)


@core.command("scene.delete", "Delete a scene")
def delete_scene(ctx: Context, args: OneScene) -> None:
    scene = ctx.get(Scene, args.scene)
    ctx.describe(f"Delete the scene {scene.name}")
    for kind in ctx.run.installed.kinds.values():
        delete_scenery(ctx, ctx.ids(kind, of=scene) if issubclass(kind, Scenery) else ())
    ctx.delete(scene)


class TableChange(Model):
    name: Name


@core.command("table.rename", "Rename the table")
def rename_table(ctx: Context, args: TableChange) -> None:
    ctx.get(TableInfo, TABLE).name = args.name
