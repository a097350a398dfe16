"""Writes down what each seat now sees of a scene: its outlook, what it has explored, and who sees each thing."""

from dropleaf.engine.context import Context
from dropleaf.geometry import masks, rays
from dropleaf.geometry.masks import Mask
from dropleaf.tabletop.scenes import OnMap, Scene, scene_of, sighting_id
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.sight.lights import Light, is_tinting
from dropleaf.tabletop.sight.records import (
    CHUNK,
    Explored,
    Outlook,
    Sighting,
    explored_id,
    explored_prefix,
    memory_prefix,
    outlook_id,
    squares_per_cell,
)
from dropleaf.tabletop.sight.resampling import covered, edges
from dropleaf.tabletop.sight.survey import Survey


def record_sight(ctx: Context, scene: Scene, *, afresh: bool) -> None:
    """With `afresh`, the scene's settings, its fog or who is on it have changed, so what is known may shrink."""
    survey = Survey(ctx, scene)
    kinds = [kind for kind in ctx.run.installed.kinds.values() if issubclass(kind, OnMap)]
    things = [(key, (ctx.peek(key, "x"), ctx.peek(key, "y"))) for kind in kinds for key in ctx.ids(kind, of=scene)]
    things += [(key, point) for key, points in survey.walls.doors.items() for point in points]
    tinting = [key for key in ctx.ids(Light, of=scene) if is_tinting(ctx, key)]
    things += [(key, (ctx.peek(key, "x"), ctx.peek(key, "y"))) for key in tinting]
    points = rays.as_points([point for _, point in things])
    watchers: dict[str, list[str]] = {key: [] for key, _ in things}
    for seat in ctx.ids(Seat):
        if ctx.peek(seat, "gm") or scene_of(ctx, seat) != scene.id:
            continue
        seen = survey.area_seen(seat)
        if afresh and scene.fog:
            _forget(ctx, survey, seat)
        if _set_outlook(ctx, survey, seat, seen) or afresh:
            _explore(ctx, survey, seat, seen)
        for key in {things[index][0] for index in survey.points_seen(seat, points)}:
            watchers[key].append(seat)
    for key, seats in watchers.items():
        _set_sighting(ctx, key, seats)


def stored_mask(ctx: Context, key: str) -> Mask:
    """Of an outlook, or of one explored chunk."""
    left, top, width, runs = (ctx.peek(key, name) for name in ("left", "top", "width", "runs"))
    return Mask.from_runs(left, top, width, runs) if width else masks.EMPTY


def explored_ids(ctx: Context, scene: Scene, seat: str) -> list[str]:
    return [key for key in ctx.ids(Explored) if key.startswith(explored_prefix(scene, seat))]


def known_within(ctx: Context, scene: Scene, seat: str, left: float, top: float, right: float, bottom: float) -> Mask:
    """What a seat knows of the chunks that meet a rectangle of cells. Its squares are `squares_per_cell` to a cell."""
    side = CHUNK * squares_per_cell(scene)
    columns = range(max(0, int(left // CHUNK)), int(min(right, scene.columns) // CHUNK) + 1)
    rows = range(max(0, int(top // CHUNK)), int(min(bottom, scene.rows) // CHUNK) + 1)
    return masks.joined(stored_mask(ctx, explored_id(scene, seat, x * side, y * side)) for x in columns for y in rows)


def carry_over(ctx: Context, scene: Scene, old_per_cell: int) -> None:
    """A scene of a new size may have squares of a new size. What was explored is drawn again in those."""
    survey, prefix = Survey(ctx, scene), memory_prefix(scene.id, scene.memory, old_per_cell)
    side = CHUNK * survey.per_cell
    for key in [key for key in ctx.ids(Explored) if key.startswith(prefix)]:
        known = stored_mask(ctx, key)
        left, top = (corner // old_per_cell * survey.per_cell for corner in (known.left, known.top))
        across, down = (edges(start, start + side, 1, scale=old_per_cell / survey.per_cell) for start in (left, top))
        _explore(ctx, survey, ctx.peek(key, "seat"), Mask(left, top, covered(known, across, down)))


def _store(ctx: Context, kind: type[Outlook | Explored], key: str, survey: Survey, seat: str, mask: Mask) -> None:
    scene = survey.scene
    ctx.add(
        kind(
            id=key,
            scene=scene.id,
            seat=seat,
            memory=scene.memory,
            per_cell=survey.per_cell,
            left=mask.left,
            top=mask.top,
            width=mask.width,
            runs=mask.runs(),
        )
    )


def _set_outlook(ctx: Context, survey: Survey, seat: str, seen: Mask) -> bool:
    key = outlook_id(survey.scene.id, seat)
    stored = [ctx.peek(key, name) for name in ("memory", "per_cell", "left", "top", "width", "runs")]
    if stored == [survey.scene.memory, survey.per_cell, seen.left, seen.top, seen.width, seen.runs()]:
        return False
    _store(ctx, Outlook, key, survey, seat, seen)
    return True


def _explore(ctx: Context, survey: Survey, seat: str, seen: Mask) -> None:
    for part in seen.chunks(CHUNK * survey.per_cell):
        key = explored_id(survey.scene, seat, part.left, part.top)
        known = stored_mask(ctx, key).window(*part.box)
        if (part.bits > known).any():
            _store(ctx, Explored, key, survey, seat, Mask(part.left, part.top, part.bits | known))
            ctx.run.sealed |= seat == ctx.actor.seat


def _forget(ctx: Context, survey: Survey, seat: str) -> None:
    """What the GM has covered with fog again."""
    for key in explored_ids(ctx, survey.scene, seat):
        known = stored_mask(ctx, key)
        if (known.bits > (clear := survey.unfogged_area.window(*known.box))).any():
            _store(ctx, Explored, key, survey, seat, Mask(known.left, known.top, known.bits & clear))


def _set_sighting(ctx: Context, key: str, seats: list[str]) -> None:
    before = ctx.peek(sighting_id(key), "seats") or []
    if seats == before:
        return
    is_news = not ctx.peek(key, "hidden") and ctx.actor.seat not in (
        *before,
        ctx.peek(key, "author"),
        ctx.peek(key, "owner"),
    )
    ctx.run.sealed |= is_news and ctx.actor.seat in seats
    if seats:
        ctx.add(Sighting(id=sighting_id(key), seats=seats))
    else:
        ctx.run.draft.replace(sighting_id(key), None)
