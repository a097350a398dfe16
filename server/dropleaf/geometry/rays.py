"""What can be seen from a point among wall segments, and whether a step crosses one."""

import numpy as np
import shapely
from numpy.typing import NDArray

Floats = NDArray[np.float64]  # Segments are rows of x1, y1, x2, y2.
Indexes = NDArray[np.intp]

_WEDGES = 256
_PAST_A_CORNER = 1e-6  # Radians.
_TOUCHING = 1e-9
_TURN = 2 * np.pi


def as_segments(rows: list[tuple[float, float, float, float]]) -> Floats:
    return np.array(rows, dtype=np.float64).reshape(-1, 4)


def as_points(rows: list[tuple[float, float]]) -> Floats:
    return np.array(rows, dtype=np.float64).reshape(-1, 2)


def line_of_sight(x: float, y: float, walls: Floats, width: float, height: float) -> shapely.Geometry:
    """A frame just outside the scene stops every ray."""
    left, top, right, bottom = -1, -1, width + 1, height + 1
    frame = [
        (left, top, right, top),
        (right, top, right, bottom),
        (right, bottom, left, bottom),
        (left, bottom, left, top),
    ]
    segments = _anticlockwise(np.vstack([walls, as_segments([*frame])]) - (x, y, x, y))
    segments = segments[_not_hidden(segments)]
    corners = np.concatenate(_angles(segments)) % _TURN
    angles = np.unique(np.concatenate([corners - _PAST_A_CORNER, corners + _PAST_A_CORNER]) % _TURN)
    reach, hit = _cast(segments, angles)
    while len(more := _crossings(segments, angles, hit)):
        angles = np.union1d(angles, more)
        reach, hit = _cast(segments, angles)
    points = np.column_stack([x + reach * np.cos(angles), y + reach * np.sin(angles)])
    return shapely.Polygon(points)


def crosses(start: tuple[float, float], end: tuple[float, float], walls: Floats) -> bool:
    """Touching a wall counts, so nothing slips through a corner; but what stands on a wall may step off it."""
    step, ones, others = np.subtract(end, start), walls[:, :2] - start, walls[:, 2:] - start
    turn = _cross(step, others - ones)
    with np.errstate(divide="ignore", invalid="ignore"):
        along_step, along_wall = _cross(ones, others) / turn, _cross(ones, step) / turn
    met = (along_step > _TOUCHING) & (along_step <= 1 + _TOUCHING)
    return bool(np.any(met & (along_wall >= -_TOUCHING) & (along_wall <= 1 + _TOUCHING)))


def _cross(one: Floats, other: Floats) -> Floats:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def _anticlockwise(segments: Floats) -> Floats:
    """Those in line with the eye hide nothing, and are dropped."""
    turn = _cross(segments[:, :2], segments[:, 2:])
    turned: Floats = np.where((turn < 0)[:, None], segments[:, [2, 3, 0, 1]], segments)
    return turned[np.abs(turn) > _TOUCHING]


def _angles(segments: Floats) -> tuple[Floats, Floats]:
    """Where each starts, within one turn, and where it ends, which may be in the next."""
    start = np.arctan2(segments[:, 1], segments[:, 0]) % _TURN
    return start, start + (np.arctan2(segments[:, 3], segments[:, 2]) - start) % _TURN


def index_ranges(first: Indexes, after_last: Indexes) -> tuple[Indexes, Indexes]:
    """Each row's number, beside each index in its range."""
    counts = np.maximum(after_last - first, 0)
    rows = np.repeat(np.arange(len(first)), counts)
    return rows, np.arange(len(rows)) + np.repeat(first - (np.cumsum(counts) - counts), counts)


def _spanned(segments: Floats, angles: Floats) -> tuple[Indexes, Indexes]:
    start, end = _angles(segments)
    two_turns = np.concatenate([angles, angles + _TURN])
    return index_ranges(np.searchsorted(two_turns, start), np.searchsorted(two_turns, end, side="right"))


def _cast(segments: Floats, angles: Floats) -> tuple[Floats, Indexes]:
    """How far each ray goes, and what stops it."""
    which, ray = _spanned(segments, angles)
    ray %= len(angles)
    distance = _distance_along(segments[which], angles[ray])
    reach, hit = np.full(len(angles), np.inf), np.zeros(len(angles), dtype=np.intp)
    np.minimum.at(reach, ray, distance)
    nearest = distance == reach[ray]
    hit[ray[nearest]] = which[nearest]
    return np.where(np.isfinite(reach), reach, 0), hit


def _crossings(segments: Floats, angles: Floats, hit: Indexes) -> Floats:
    """Where two neighbouring rays stop at different walls with no corner between, those walls cross."""
    gap = (np.roll(angles, -1) - angles) % _TURN
    at = np.flatnonzero((hit != np.roll(hit, -1)) & (gap > 4 * _PAST_A_CORNER))
    one, other = segments[hit[at]], segments[np.roll(hit, -1)[at]]
    run, other_run = one[:, 2:] - one[:, :2], other[:, 2:] - other[:, :2]
    with np.errstate(divide="ignore", invalid="ignore"):
        points = one[:, :2] + run * (_cross(other[:, :2] - one[:, :2], other_run) / _cross(run, other_run))[:, None]
        past = (np.arctan2(points[:, 1], points[:, 0]) - angles[at]) % _TURN
    found: Floats = (angles[at] + past)[(past > _PAST_A_CORNER) & (past < gap[at] - _PAST_A_CORNER)] % _TURN
    return found


def _distance_along(segments: Floats, angles: Floats) -> Floats:
    heading = np.column_stack([np.cos(angles), np.sin(angles)])
    with np.errstate(divide="ignore"):
        return np.abs(_cross(segments[:, :2], segments[:, 2:]) / _cross(heading, segments[:, 2:] - segments[:, :2]))


def _not_hidden(segments: Floats) -> NDArray[np.bool_]:
    """A quick first pass. A wall that fills a whole wedge hides all that lies beyond it in that wedge."""
    wedge = _TURN / _WEDGES
    start, end = (angles / wedge for angles in _angles(segments))
    which, filled = index_ranges(np.ceil(start).astype(np.intp), np.floor(end).astype(np.intp))
    edges = (_distance_along(segments[which], (filled + side).astype(np.float64) * wedge) for side in (0, 1))
    horizon = np.full(_WEDGES, np.inf)
    np.minimum.at(horizon, filled % _WEDGES, np.maximum(*edges))
    ones, run = segments[:, :2], segments[:, 2:] - segments[:, :2]
    share = np.clip(-(ones * run).sum(axis=1) / (run * run).sum(axis=1), 0, 1)
    nearest = np.hypot(*(ones + share[:, None] * run).T)
    which, touched = index_ranges(np.floor(start).astype(np.intp), np.floor(end).astype(np.intp) + 1)
    keep = np.zeros(len(segments), dtype=bool)
    keep[which[nearest[which] <= horizon[touched % _WEDGES] + _TOUCHING]] = True
    return keep
