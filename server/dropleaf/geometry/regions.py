"""Regions of a scene, as exact shapes."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

Region = shapely.Geometry

NOTHING: Region = shapely.Polygon()


def rectangle(left: float, top: float, right: float, bottom: float) -> Region:
    return shapely.box(left, top, right, bottom)


def outline(points: Sequence[float]) -> Region:
    """From x, y, x, y…; it may cross itself."""
    return _areas(shapely.make_valid(shapely.Polygon(np.reshape(points, (-1, 2)))))


def stroke(points: Sequence[float], width: float) -> Region:
    corners = np.reshape(points, (-1, 2))
    path = shapely.LineString(corners) if len(corners) > 1 else shapely.Point(corners[0])
    return shapely.buffer(path, width / 2, quad_segs=4)


def union(regions: Iterable[Region]) -> Region:
    return _areas(shapely.union_all(list(regions)))


def without(one: Region, other: Region) -> Region:
    return _areas(shapely.difference(one, other))


def holds(region: Region, x: float, y: float) -> bool:
    shapely.prepare(region)
    return bool(shapely.intersects_xy(region, x, y))


def inside(region: Region, points: NDArray[np.float64]) -> list[int]:
    """The places in the array of those that it holds."""
    shapely.prepare(region)
    return list(np.flatnonzero(shapely.intersects_xy(region, points[:, 0], points[:, 1])).tolist())


def _areas(geometry: Region) -> Region:
    """Without the stray lines and points that touching edges leave."""
    if isinstance(geometry, shapely.Polygon | shapely.MultiPolygon):
        return geometry
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty])
