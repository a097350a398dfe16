"""What people draw on a scene: freehand, shapes, text and area templates."""

from typing import Annotated, Literal

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.errors import Refusal, forbidden, invalid
from dropleaf.engine.model import Id, Model, Prose
from dropleaf.engine.secrecy import GM_ONLY, Audience, Seen
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import (
    Coordinate,
    OnMap,
    Scene,
    Scenery,
    check_on_scene,
    delete_scenery,
    map_audience,
    scene_audience,
)

Shape = Literal["freehand", "rectangle", "ellipse", "text", "circle", "cone", "line", "square"]
Points = Annotated[list[Annotated[float, Field(ge=-2000, le=2000)]], Field(max_length=2000)]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
Size = Annotated[float, Field(gt=0, le=100)]
Text = Annotated[Prose, Field(max_length=2000)]

_PER_SCENE = 2000
_PER_PLAYER = 200  # On one scene, so that no player can use up the GM's room.


@core.entity
class Marking(OnMap, Scenery):
    kind = "marking"

    shape: Annotated[Shape, Seen.EVERYONE]
    points: Annotated[list[float], Seen.EVERYONE]  # x, y, x, y…, measured from its own x and y.
    text: Annotated[str, Seen.EVERYONE]
    colour: Annotated[str, Seen.EVERYONE]
    size: Annotated[float, Seen.EVERYONE]  # In cells: the width of a stroke or a line, or the height of text.
    filled: Annotated[bool, Seen.EVERYONE]
    author: Annotated[str | None, Seen.EVERYONE] = None
    hidden: bool

    def audience(self, ctx: Context) -> Audience:
        if self.hidden:
            return GM_ONLY
        return map_audience(ctx, self.scene, self.id) | (scene_audience(ctx, self.scene) & self.owners(ctx))

    def owners(self, ctx: Context) -> Audience:
        return Audience.of(self.author)


class NewMarking(Model):
    scene: Id
    shape: Shape
    x: Coordinate
    y: Coordinate
    points: Points = []
    text: Text = ""
    colour: Colour = "#d9480f"
    size: Size = 0.1
    filled: bool = False
    hidden: bool = False


@core.command("marking.create", "Draw on the map", who="anyone")
def create_marking(ctx: Context, args: NewMarking) -> Marking:
    others = ctx.ids(Marking, of=ctx.seen(Scene, args.scene))
    if ctx.actor.gm and len(others) >= _PER_SCENE:
        raise Refusal(f"A scene can have {_PER_SCENE:,} drawings at most. Erase some first.", code="limit")
    # A player is counted alone, or the refusal would tell them of drawings that they cannot see.
    if not ctx.actor.gm and sum(ctx.peek(key, "author") == ctx.actor.seat for key in others) >= _PER_PLAYER:
        raise Refusal(f"You can have {_PER_PLAYER} drawings on a scene at most. Erase some first.", code="limit")
    return ctx.add(_checked(ctx, Marking(**args.model_dump(), author=ctx.actor.seat)))


class MarkingChange(Model):
    marking: Id
    x: Coordinate | None = None
    y: Coordinate | None = None
    points: Points | None = None
    text: Text | None = None
    colour: Colour | None = None
    size: Size | None = None
    filled: bool | None = None
    hidden: bool | None = None


@core.command("marking.update", "Change a drawing", who="anyone")
def update_marking(ctx: Context, args: MarkingChange) -> None:
    marking = ctx.owned(Marking, args.marking)
    for name, value in args.model_dump(exclude={"marking"}, exclude_none=True).items():
        setattr(marking, name, value)
    _checked(ctx, marking)


class SomeMarkings(Model):
    markings: Annotated[list[Id], Field(min_length=1, max_length=_PER_SCENE)]


@core.command("marking.delete", "Erase drawings", who="anyone")
def delete_markings(ctx: Context, args: SomeMarkings) -> None:
    delete_scenery(ctx, [ctx.owned(Marking, key).id for key in args.markings])


def _checked(ctx: Context, marking: Marking) -> Marking:
    check_on_scene(ctx.get(Scene, marking.scene), marking.x, marking.y)
    if marking.hidden and not ctx.actor.gm:
        raise forbidden("Only the GM can hide a drawing.")
    if marking.shape == "text":
        if marking.points or not marking.text.strip():
            raise invalid("Text needs some words, and no points.")
    elif marking.shape == "freehand":
        if len(marking.points) < 2 or len(marking.points) % 2:
            raise invalid("Give the points as x, y, x, y…")
    elif len(marking.points) != 2 or not any(marking.points):
        raise invalid(f"A {marking.shape} needs one point, as x, y, away from where it starts.")
    return marking
