"""What sight leaves in the state. None of it is undone: it is worked out afresh, and what was seen stays seen."""

from typing import Annotated

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.model import Model
from dropleaf.engine.secrecy import NOBODY, Audience, Seen
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import Scene, is_limited, scene_of

CHUNK = 16  # What a seat knows is kept in blocks of this many cells a side, so that a step rewrites little.
_SQUARES_ACROSS = 640


class Record(Entity):
    undoable = False

    def audience(self, ctx: Context) -> Audience:
        return NOBODY


@core.entity
class SceneSight(Record):
    kind = "scene_sight"

    walls: str = ""  # Changes whenever the walls do, so that their geometry can be cached under it.
    fog: str = ""
    senses: dict[str, list[int]] = {}  # By character: how far it sees in the dark and how far it lights, in feet.


def sight_id(scene: str) -> str:
    return f"sight:{scene}"


@core.entity
class Sighting(Record):
    """The seats that see one token, door or marking."""

    kind = "sighting"

    seats: list[str]


class Squares(Model):
    """A part of a scene, as a rectangle of small squares that are each in it or out."""

    per_cell: Annotated[int, Seen.EVERYONE]  # Squares to the side of a cell.
    left: Annotated[int, Seen.EVERYONE]
    top: Annotated[int, Seen.EVERYONE]
    width: Annotated[int, Seen.EVERYONE]
    runs: Annotated[list[int], Seen.EVERYONE]  # Row after row: so many out, so many in, so many out…


def squares_per_cell(scene: Scene) -> int:
    return squares_per_cell_of(scene.columns, scene.rows)


def squares_per_cell_of(columns: int, rows: int) -> int:
    return max(1, min(16, _SQUARES_ACROSS // max(columns, rows)))


class SeatArea(Record, Squares):
    scene: Annotated[str, Seen.EVERYONE]
    seat: Annotated[str, Seen.NOBODY]
    memory: Annotated[int, Seen.NOBODY]  # The scene's, when this was made.

    def audience(self, ctx: Context) -> Audience:
        if scene_of(ctx, self.seat) != self.scene or not is_limited(ctx, self.scene):
            return NOBODY
        scene = ctx.get(Scene, self.scene)
        is_current = (scene.memory, squares_per_cell(scene)) == (self.memory, self.per_cell)
        return Audience.of(self.seat, gm=False) if is_current else NOBODY


@core.entity
class Outlook(SeatArea):
    """What a seat sees of a scene now."""

    kind = "outlook"


def outlook_id(scene: str, seat: str) -> str:
    return f"outlook:{scene}:{seat}"


@core.entity
class Explored(SeatArea):
    """What a seat knows of one chunk of a scene. It may be sent that much of the art, and no more."""

    kind = "explored"


def memory_prefix(scene: str, memory: int, per_cell: int) -> str:
    return f"explored:{scene}:{memory}:{per_cell}:"


def explored_prefix(scene: Scene, seat: str) -> str:
    return f"{memory_prefix(scene.id, scene.memory, squares_per_cell(scene))}{seat}:"


def explored_id(scene: Scene, seat: str, left: int, top: int) -> str:
    return f"{explored_prefix(scene, seat)}{left}:{top}"
