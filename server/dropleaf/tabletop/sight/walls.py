"""Walls, doors and windows. Players are sent the doors that they see, and never a wall."""

import math
from typing import Annotated, Literal

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Link
from dropleaf.engine.errors import Refusal, invalid
from dropleaf.engine.model import Id, Model
from dropleaf.engine.secrecy import GM_ONLY, Audience, Seen
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import Coordinate, Scene, Scenery, delete_scenery, map_audience
from dropleaf.tabletop.tokens import Token

WallType = Literal["wall", "door", "secret", "window"]
MOST_WALLS = 20_000
_ARMS_REACH = 2  # Cells.


@core.entity
class Wall(Scenery):
    kind = "wall"

    scene: Annotated[str, Seen.EVERYONE, Link.PART_OF]
    x1: Annotated[float, Seen.EVERYONE]
    y1: Annotated[float, Seen.EVERYONE]
    x2: Annotated[float, Seen.EVERYONE]
    y2: Annotated[float, Seen.EVERYONE]
    type: Annotated[WallType, Seen.EVERYONE] = "wall"  # A window stops tokens, but not sight.
    open: Annotated[bool, Seen.EVERYONE] = False
    locked: bool = False

    def audience(self, ctx: Context) -> Audience:
        return map_audience(ctx, self.scene, self.id) if self.type == "door" else GM_ONLY


class Segment(Model):
    x1: Coordinate
    y1: Coordinate
    x2: Coordinate
    y2: Coordinate
    type: WallType = "wall"


class NewWall(Segment):
    scene: Id


def add_walls(ctx: Context, scene: Scene, segments: list[Segment]) -> list[Wall]:
    if len(ctx.ids(Wall, of=scene)) + len(segments) > MOST_WALLS:
        raise Refusal(f"A scene can have {MOST_WALLS:,} walls at most.", code="limit")
    fields = set(Segment.model_fields)
    return [ctx.add(_checked(Wall(scene=scene.id, **each.model_dump(include=fields)))) for each in segments]


def _is_a_point(wall: Wall) -> bool:
    return (wall.x1, wall.y1) == (wall.x2, wall.y2)


def _checked(wall: Wall, *, was_a_point: bool = False) -> Wall:
    """Map files hold walls of no length, which move with the corner that they lie on."""
    if _is_a_point(wall) and not was_a_point:
        raise invalid("A wall's two ends must differ.")
    wall.open = wall.open and wall.type in ("door", "secret")
    return wall


@core.command("wall.create", "Draw a wall")
def create_wall(ctx: Context, args: NewWall) -> Wall:
    return add_walls(ctx, ctx.get(Scene, args.scene), [args])[0]


class NewWalls(Model):
    scene: Id
    walls: Annotated[list[Segment], Field(min_length=1, max_length=2000)]


@core.command("wall.create_many", "Draw walls")
def create_walls(ctx: Context, args: NewWalls) -> None:
    add_walls(ctx, ctx.get(Scene, args.scene), args.walls)


class WallChange(Model):
    wall: Id
    x1: Coordinate | None = None
    y1: Coordinate | None = None
    x2: Coordinate | None = None
    y2: Coordinate | None = None
    type: WallType | None = None
    locked: bool | None = None


class WallChanges(Model):
    changes: Annotated[list[WallChange], Field(min_length=1, max_length=2000)]


@core.command("wall.update", "Change walls")
def update_walls(ctx: Context, args: WallChanges) -> None:
    """Several at once, since dragging a corner moves every wall that meets there."""
    for change in args.changes:
        wall = ctx.get(Wall, change.wall)
        was_a_point = _is_a_point(wall)
        for name, value in change.model_dump(exclude={"wall"}, exclude_none=True).items():
            setattr(wall, name, value)
        _checked(wall, was_a_point=was_a_point)


class SomeWalls(Model):
    walls: Annotated[list[Id], Field(min_length=1, max_length=2000)]


@core.command("wall.delete", "Remove walls")
def delete_walls(ctx: Context, args: SomeWalls) -> None:
    delete_scenery(ctx, [ctx.get(Wall, key).id for key in args.walls])


class DoorChange(Model):
    wall: Id
    open: bool


@core.command("door.set", "Open or shut a door", who="anyone")
def set_door(ctx: Context, args: DoorChange) -> None:
    door = ctx.seen(Wall, args.wall)
    if door.type not in ("door", "secret"):
        raise Refusal("That is not a door.")
    if not ctx.actor.gm:
        own = [ctx.get(Token, key) for key in ctx.ids(Token, of=door.scene) if ctx.peek(key, "owner") == ctx.actor.seat]
        if not any(_distance_to(door, token.x, token.y) <= _ARMS_REACH for token in own):
            raise Refusal("Move closer to that door first.")
        if door.locked:
            raise Refusal("That door will not budge.")
    door.open = args.open
    ctx.describe(f"{'Open' if args.open else 'Shut'} a door")


def _distance_to(wall: Wall, x: float, y: float) -> float:
    across, down = wall.x2 - wall.x1, wall.y2 - wall.y1
    share = min(1, max(0, ((x - wall.x1) * across + (y - wall.y1) * down) / (across**2 + down**2 or 1)))
    return math.dist((x, y), (wall.x1 + share * across, wall.y1 + share * down))
