"""The table itself, and its scenes: square grids with a scale. Players see the one that is shown."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity, Link, Named
from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Id, Model, Name
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, Audience, Seen
from dropleaf.tabletop.core import core

TABLE = "table"
Cells = Annotated[int, Field(ge=1, le=1000)]
Scale = Annotated[float, Field(gt=0, le=1_000_000)]
Unit = Literal["ft", "yd", "m"]
_FEET_IN = {"ft": 1.0, "yd": 3.0, "m": 1 / 0.3048}


@core.entity
class TableInfo(Entity):
    kind = "table"

    name: Annotated[str, Seen.EVERYONE]
    scene: Annotated[str | None, Seen.EVERYONE, Link.POINTS_AT] = None
    demo: Annotated[bool, Seen.EVERYONE] = False

    def audience(self, ctx: Context) -> Audience:
        return EVERYONE


@core.entity
class Scene(Named):
    kind = "scene"

    columns: Annotated[int, Seen.EVERYONE]
    rows: Annotated[int, Seen.EVERYONE]
    scale: Annotated[float, Seen.EVERYONE] = 5  # The side of one cell, in `unit`.
    unit: Annotated[Unit, Seen.EVERYONE] = "ft"
    art: Annotated[Literal["crossroads"] | None, Seen.EVERYONE] = None  # Drawn by the client, 20 by 14 cells.

    def audience(self, ctx: Context) -> Audience:
        return EVERYONE if is_shown(ctx, self.id) else GM_ONLY

    @property
    def feet_per_cell(self) -> float:
        return self.scale * _FEET_IN[self.unit]


def is_shown(ctx: Context, scene_id: str) -> bool:
    return bool(ctx.peek(TABLE, "scene") == scene_id)


@core.reacts
def react_scene_resized(ctx: Context, scene: Scene) -> None:
    """A scene has a new number of columns or rows."""


class NewScene(Model):
    name: Name
    columns: Cells
    rows: Cells
    scale: Scale = 5
    unit: Unit = "ft"
    vision: bool = False


@core.command("scene.create", "Make a scene")
def create_scene(ctx: Context, args: NewScene) -> Scene:
    if args.vision:
        raise Refusal("This version has no line of sight, so a scene cannot have vision on.", code="unsupported")
    ctx.describe(f"Make the scene {args.name}")
    return ctx.add(Scene(**args.model_dump(exclude={"vision"})))


class OneScene(Model):
    scene: Id


@core.command("scene.show", "Show a scene")
def show_scene(ctx: Context, args: OneScene) -> None:
    scene = ctx.get(Scene, args.scene)
    ctx.get(TableInfo, TABLE).scene = scene.id
    ctx.describe(f"Show {scene.name}")


class SceneChange(OneScene):
    name: Name | None = None
    columns: Cells | None = None
    rows: Cells | None = None
    scale: Scale | None = None
    unit: Unit | None = None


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
    ctx.delete(scene)


class TableChange(Model):
    name: Name


@core.command("table.rename", "Rename the table")
def rename_table(ctx: Context, args: TableChange) -> None:
    ctx.get(TableInfo, TABLE).name = args.name
