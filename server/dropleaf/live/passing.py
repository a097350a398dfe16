"""What passes by and is never stored: drags, pings and pointers. Each goes only to those who could see it."""

from collections.abc import Callable

from dropleaf.engine.errors import forbidden, invalid
from dropleaf.engine.model import Json
from dropleaf.engine.secrecy import Viewer
from dropleaf.engine.table import Table
from dropleaf.live.wire import Ping, Pointer
from dropleaf.tabletop.scenes import Scene, check_on_scene
from dropleaf.tabletop.sight.viewing import knows_point, sees_points
from dropleaf.tabletop.token_commands import Move, movable

# What to send on, and who may have it.
Passing = tuple[Json, Callable[[Viewer], bool]]


def drag(table: Table, sender: Viewer, payload: Json) -> Passing:
    ctx, move = table.as_seat(sender), Move.model_validate(payload)
    token = movable(ctx, move.token)
    check_on_scene(ctx.get(Scene, token.scene), move.x, move.y)

    def admits(other: Viewer) -> bool:
        in_sight = other == sender or sees_points(ctx, other, token.scene, [(move.x, move.y)])
        return in_sight and table.views.view(token.id, other) is not None

    return move.to_json(), admits


def ping(table: Table, sender: Viewer, payload: Json) -> Passing:
    ctx, sent = table.as_seat(sender), Ping.model_validate({**payload, "seat": sender.seat})
    check_on_scene(scene := ctx.seen(Scene, sent.scene), sent.x, sent.y)
    if sent.focus and not sender.gm:
        raise forbidden("Only the GM can move everyone's view.")
    return sent.to_json(), lambda other: knows_point(ctx, other, scene, sent.x, sent.y)


def pointer(table: Table, sender: Viewer, payload: Json) -> Passing:
    ctx, sent = table.as_seat(sender), Pointer.model_validate({**payload, "seat": sender.seat})
    ctx.seen(Scene, sent.scene)
    if len(sent.points) % 2:
        raise invalid("Give the points as x, y, x, y…")
    points = list(zip(sent.points[::2], sent.points[1::2], strict=True))
    return sent.to_json(), lambda other: sees_points(ctx, other, sent.scene, points)


EVENTS = {"drag": drag, "ping": ping, "pointer": pointer}
