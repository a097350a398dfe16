"""Questions about sight that change nothing: may this token step there, and what would that player see?"""

from collections.abc import Sequence
from itertools import pairwise
from math import floor

from dropleaf.engine.context import Context
from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Id, Model
from dropleaf.engine.secrecy import Viewer
from dropleaf.tabletop.core import core
from dropleaf.tabletop.scenes import TABLE, OnMap, Scene, TableInfo, is_limited, scene_of
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.sight.lights import Light
from dropleaf.tabletop.sight.records import Squares, outlook_id, sight_id, squares_per_cell
from dropleaf.tabletop.sight.walls import Wall


@core.hook
def collect_move_objections(ctx: Context, scene: Scene, path: Sequence[tuple[float, float]]) -> list[str]:
    if not ctx.peek(sight_id(scene.id), "walls"):
        return []
    from dropleaf.tabletop.sight.survey import Survey

    survey = Survey(ctx, scene)
    return ["Something is in the way."] if any(survey.is_blocked(*step) for step in pairwise(path)) else []


def sees_points(ctx: Context, viewer: Viewer, scene_id: str, points: Sequence[tuple[float, float]]) -> bool:
    """All of them. For what passes by and is not stored, such as a token in mid-drag."""
    if viewer.gm or viewer.seat is None or scene_of(ctx, viewer.seat) != scene_id:
        return viewer.gm
    if not is_limited(ctx, scene_id):
        return True
    from dropleaf.tabletop.sight.recording import stored_mask

    per_cell, seen = ctx.peek(key := outlook_id(scene_id, viewer.seat), "per_cell") or 1, stored_mask(ctx, key)
    return all(seen.holds(floor(x * per_cell), floor(y * per_cell)) for x, y in points)


def knows_point(ctx: Context, viewer: Viewer, scene: Scene, x: float, y: float) -> bool:
    """Whether it sees it, or has seen it."""
    if viewer.gm or viewer.seat is None or scene_of(ctx, viewer.seat) != scene.id:
        return viewer.gm
    if not is_limited(ctx, scene.id):
        return True
    from dropleaf.tabletop.sight.recording import known_within

    per_cell = squares_per_cell(scene)
    return known_within(ctx, scene, viewer.seat, x, y, x, y).holds(floor(x * per_cell), floor(y * per_cell))


class ViewAs(Model):
    scene: Id
    seat: Id


class PlayersView(Model):
    limited: bool  # If not, the whole scene is in sight.
    outlook: Squares | None
    explored: list[Squares]
    things: list[str]  # The ids of the tokens, doors, lights and markings that it would be sent.


@core.command("scene.view_as", "View as a player", undoable=False)
def view_as(ctx: Context, args: ViewAs) -> PlayersView:
    """It puts the seat on the scene in a draft of its own, so the answer comes from the code that the seat's would."""
    from dropleaf.tabletop.sight.recording import explored_ids, record_sight

    trial = ctx.trial()
    scene, seat = trial.get(Scene, args.scene), trial.get(Seat, args.seat)
    if seat.gm:
        raise Refusal("A GM sees everything.")
    trial.get(TableInfo, TABLE).elsewhere[seat.id] = scene.id
    if limited := is_limited(trial, scene.id):
        record_sight(trial, scene, afresh=True)
    kinds = [kind for kind in ctx.run.installed.kinds.values() if issubclass(kind, OnMap | Wall | Light)]
    viewer = Viewer(seat.id, gm=False)

    def squares(key: str) -> Squares:
        return Squares(**{name: trial.peek(key, name) for name in Squares.model_fields})

    return PlayersView(
        limited=limited,
        outlook=squares(outlook_id(scene.id, seat.id)) if limited else None,
        explored=[squares(key) for key in explored_ids(trial, scene, seat.id) if limited],
        things=[each.id for kind in kinds for each in trial.all(kind, of=scene) if viewer.within(each.audience(trial))],
    )
