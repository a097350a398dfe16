"""Lays a mask over another grid, such as a tile's pixels. A block is in only if every square that it touches is."""

import numpy as np
from numpy.typing import NDArray

from dropleaf.geometry.masks import Bits, Mask

_SLACK = 1e-6


def edges(start: float, end: float, step: float, origin: float = 0, scale: float = 1) -> NDArray[np.float64]:
    """Of blocks that run from `start` to `end`, in squares of a mask."""
    return (np.append(np.arange(start, end, step), end).astype(np.float64) - origin) * scale


def covered(mask: Mask, across: NDArray[np.float64], down: NDArray[np.float64]) -> Bits:
    bits = np.pad(mask.bits, 1)  # Whatever lies beyond the mask lands on this border.
    return _along_rows(_along_rows(bits, down - mask.top + 1).T, across - mask.left + 1).T


def _along_rows(bits: Bits, at: NDArray[np.float64]) -> Bits:
    first = np.clip(np.floor(at[:-1] + _SLACK), 0, len(bits) - 1).astype(np.intp)
    after_last = np.clip(np.ceil(at[1:] - _SLACK), first + 1, len(bits)).astype(np.intp)
    gaps = np.pad(np.cumsum(~bits, axis=0, dtype=np.int32), ((1, 0), (0, 0)))
    whole: Bits = gaps[after_last] == gaps[first]
    return whole
