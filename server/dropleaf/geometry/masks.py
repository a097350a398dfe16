"""Regions as grids of small squares, which are quick to join and never grow in complexity.

A square is in a mask only if all of it is in the region, so a mask never shows what lies behind a wall.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from dropleaf.geometry.rays import index_ranges

Bits = NDArray[np.bool_]

_SLACK = 1e-3  # In squares: an edge this near a square's side counts as on it.


@dataclass(frozen=True, slots=True)
class Mask:
    left: int
    top: int
    bits: Bits  # Rows of squares.

    @classmethod
    def from_runs(cls, left: int, top: int, width: int, runs: list[int]) -> "Mask":
        return cls(left, top, np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(-1, width)) if width else EMPTY

    def runs(self) -> list[int]:
        """Reading row after row: how many squares are out, then in, then out, and so on."""
        flat = self.bits.ravel()
        changes = np.flatnonzero(np.diff(flat, prepend=False))
        return list(np.diff(changes, prepend=0, append=len(flat)).tolist())

    @property
    def width(self) -> int:
        return int(self.bits.shape[1])

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.left + self.bits.shape[1], self.top + self.bits.shape[0]

    def window(self, left: int, top: int, right: int, bottom: int) -> Bits:
        """A copy of any rectangle, out wherever it lies beyond the mask."""
        bits = np.zeros((max(0, bottom - top), max(0, right - left)), dtype=bool)
        self._paint(bits, left, top)
        return bits

    def holds(self, x: int, y: int) -> bool:
        return bool(self.window(x, y, x + 1, y + 1).any())

    def __and__(self, other: "Mask") -> "Mask":
        left, top, right, bottom = _overlap(self.box, other.box)
        return Mask(left, top, self.window(left, top, right, bottom) & other.window(left, top, right, bottom))

    def trimmed(self) -> "Mask":
        rows, columns = np.flatnonzero(self.bits.any(axis=1)), np.flatnonzero(self.bits.any(axis=0))
        if not len(rows):
            return EMPTY
        bits = self.bits[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy()
        return Mask(self.left + int(columns[0]), self.top + int(rows[0]), bits)

    def chunks(self, side: int) -> Iterator["Mask"]:
        """The parts that hold anything, on a grid of this many squares."""
        left, top, right, bottom = self.box
        for y in range(top // side * side, bottom, side):
            for x in range(left // side * side, right, side):
                if (bits := self.window(x, y, x + side, y + side)).any():
                    yield Mask(x, y, bits)

    def _paint(self, bits: Bits, at_left: int, at_top: int) -> None:
        left, top, right, bottom = _overlap(self.box, Mask(at_left, at_top, bits).box)
        if left < right and top < bottom:
            own = self.bits[top - self.top : bottom - self.top, left - self.left : right - self.left]
            bits[top - at_top : bottom - at_top, left - at_left : right - at_left] |= own


EMPTY = Mask(0, 0, np.zeros((0, 0), dtype=bool))


def _overlap(one: tuple[int, int, int, int], other: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def joined(masks: Iterable[Mask]) -> Mask:
    parts = [mask for mask in masks if mask.bits.size]
    if len(parts) < 2:
        return parts[0] if parts else EMPTY
    lefts, tops, rights, bottoms = zip(*(mask.box for mask in parts), strict=True)
    whole = Mask(min(lefts), min(tops), np.zeros((max(bottoms) - min(tops), max(rights) - min(lefts)), dtype=bool))
    for mask in parts:
        mask._paint(whole.bits, whole.left, whole.top)
    return whole


def disc(x: float, y: float, radius: float, box: tuple[int, int, int, int]) -> Mask:
    """In squares, within a box."""
    left, top, right, bottom = _overlap(
        box, (int(x - radius), int(y - radius), int(x + radius) + 1, int(y + radius) + 1)
    )
    across, down = np.abs(np.arange(left, right) + 0.5 - x) + 0.5, np.abs(np.arange(top, bottom) + 0.5 - y) + 0.5
    return Mask(left, top, across[None, :] ** 2 <= (radius**2 - down**2)[:, None])


def mask_of(region: shapely.Geometry, per_cell: int, columns: int, rows: int) -> Mask:
    """A square is in if all four of its sides are, and it holds no corner of the region."""
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(region)), return_index=True)
    if not len(points):
        return EMPTY
    points *= per_cell
    low, high = np.floor(points.min(axis=0)).astype(int), np.ceil(points.max(axis=0)).astype(int)
    left, top, right, bottom = _overlap((0, 0, columns * per_cell, rows * per_cell), (*low.tolist(), *high.tolist()))
    if left >= right or top >= bottom:
        return EMPTY
    points -= (left, top)
    edges = np.hstack([points[:-1], points[1:]])[ring[:-1] == ring[1:]]
    width, height = right - left, bottom - top
    bits = _scan(edges, _SLACK, width, height) & _scan(edges, 1 - _SLACK, width, height)
    turned = edges[:, [1, 0, 3, 2]]
    bits &= (_scan(turned, _SLACK, height, width) & _scan(turned, 1 - _SLACK, height, width)).T
    inside = (np.abs(points - np.rint(points)) > _SLACK).all(axis=1) & (points > 0).all(axis=1)
    x, y = points[inside & (points < (width, height)).all(axis=1)].astype(int).T
    bits[y, x] = False
    return Mask(left, top, bits)


def _scan(edges: NDArray[np.float64], offset: float, width: int, height: int) -> Bits:
    heights = edges[:, [1, 3]] - offset
    first, after_last = (np.clip(np.ceil(end), 0, height).astype(np.intp) for end in (heights.min(1), heights.max(1)))
    which, row = index_ranges(first, after_last)
    x1, y1, x2, y2 = edges[which].T
    x = x1 + (row + offset - y1) * (x2 - x1) / (y2 - y1)
    order = np.lexsort((x, row))
    x, line_start = x[order], row[order][::2] * width
    starts = line_start + np.clip(np.ceil(x[::2] - _SLACK), 0, width).astype(np.intp)
    ends = line_start + np.clip(np.floor(x[1::2] + _SLACK), 0, width).astype(np.intp)
    stops = np.column_stack([starts, ends])[starts < ends].ravel()
    runs = np.diff(stops, prepend=0, append=width * height)
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(height, width)
