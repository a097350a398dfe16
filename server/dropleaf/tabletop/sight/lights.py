"""Lights on a dark scene, and the senses that the rules give a character."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Link
from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Id, Model
from dropleaf.engine.secrecy import GM_ONLY, Audience, Seen
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core
from dropleaf.tabletop.markings import Colour
from dropleaf.tabletop.scenes import Coordinate, Scene, Scenery, map_audience

MOST_LIGHTS = 1000
WHITE = "#ffffff"
Radius = Annotated[float, Field(gt=0, le=2000)]


@core.entity
class Light(Scenery):
    """Players get only its effect, unless it has a colour: then they are sent it while it shines in their sight."""

    kind = "light"

    scene: Annotated[str, Seen.EVERYONE, Link.PART_OF]
    x: Annotated[float, Seen.EVERYONE]
    y: Annotated[float, Seen.EVERYONE]
    radius: Annotated[float, Seen.EVERYONE]  # In cells.
    on: bool = True
    colour: Annotated[str, Seen.EVERYONE] = WHITE

    def audience(self, ctx: Context) -> Audience:
        return map_audience(ctx, self.scene, self.id) if is_tinting(ctx, self.id) else GM_ONLY


def is_tinting(ctx: Context, light_id: str) -> bool:
    if (ctx.peek(light_id, "colour") or WHITE) == WHITE or not ctx.peek(light_id, "on"):
        return False
    scene = ctx.peek(light_id, "scene")
    return bool(ctx.peek(scene, "vision") and ctx.peek(scene, "dark"))


@dataclass(frozen=True, slots=True)
class Sense:
    """The greatest of each figure counts."""

    dark_feet: int = 0  # How far it sees with no light.
    light_feet: int = 0  # How far it lights, for everyone.


@core.collects
def collect_senses(ctx: Context, character: Character) -> Iterable[Sense]:
    """What a character sees by, or carries a light with. Asked again when it, or any part of it, changes."""
    return ()


class NewLight(Model):
    scene: Id
    x: Coordinate
    y: Coordinate
    radius: Radius = 6
    colour: Colour = WHITE


@core.command("light.create", "Add a light")
def create_light(ctx: Context, args: NewLight) -> Light:
    if len(ctx.ids(Light, of=ctx.get(Scene, args.scene))) >= MOST_LIGHTS:
        raise Refusal(f"A scene can have {MOST_LIGHTS:,} lights at most.", code="limit")
    return ctx.add(Light(**args.model_dump()))


class OneLight(Model):
    light: Id


class LightChange(OneLight):
    x: Coordinate | None = None
    y: Coordinate | None = None
    radius: Radius | None = None
    on: bool | None = None
    colour: Colour | None = None


@core.command("light.update", "Change a light")
def update_light(ctx: Context, args: LightChange) -> None:
    light = ctx.get(Light, args.light)
    for name, value in args.model_dump(exclude={"light"}, exclude_none=True).items():
        setattr(light, name, value)


@core.command("light.delete", "Remove a light")
def delete_light(ctx: Context, args: OneLight) -> None:
    ctx.delete(ctx.get(Light, args.light))
