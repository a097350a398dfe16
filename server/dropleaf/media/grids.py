"""Guesses a picture's grid: from its file name, then from lines in it, then from the sizes that map makers use."""

import math
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from dropleaf.media.pictures import opaque

Floats = NDArray[np.float64]

_USUAL_SIZES = (70, 140, 100, 72, 150, 200, 128, 256, 300, 50)
_USUAL_CELLS = range(4, 81)
_SMALLEST, _LARGEST = 16, 600  # Pixels to a cell.
_FEWEST_LINES = 4
_STRIP = 256


class Grid(NamedTuple):
    pixels_per_cell: float
    left: float = 0
    top: float = 0


def guess_grid(picture: Image.Image, filename: str) -> Grid:
    return _from_name(filename, *picture.size) or _from_lines(picture) or _from_size(*picture.size)


def _from_name(filename: str, width: int, height: int) -> Grid | None:
    for across, down in re.findall(r"(?<!\d)([1-9]\d{0,2})[ _]?[x×][ _]?([1-9]\d{0,2})(?!\d)", filename, re.IGNORECASE):
        for columns, rows in ((int(across), int(down)), (int(down), int(across))):
            if (size := width / columns) >= _SMALLEST and abs(height / size - rows) < 0.25:
                return Grid(size)
    for stated in re.findall(r"(?<![\dx×])(\d{2,3})[ _-]?(?:px|ppi|dpi|ppg|pps)(?![a-z])", filename, re.IGNORECASE):
        if _SMALLEST <= int(stated) <= min(width, height) / 2:
            return Grid(int(stated))
    return None


def _from_size(width: int, height: int) -> Grid:
    fitting = (size for size in _USUAL_SIZES if width % size == height % size == 0 and width // size in _USUAL_CELLS)
    return Grid(next(fitting, _USUAL_SIZES[0]))


def _from_lines(picture: Image.Image) -> Grid | None:
    largest = min(_LARGEST, min(picture.size) / _FEWEST_LINES)
    if largest <= _SMALLEST:
        return None
    across, down = map(_sharpness, _brightness(picture))
    # So close together that two neighbours drift apart by half a pixel over the whole picture.
    sizes = np.geomspace(_SMALLEST, largest, int(2 * max(picture.size) * math.log(largest / _SMALLEST)) + 2)
    size = float(sizes[np.argmax(_rhythm(across, sizes) + _rhythm(down, sizes))])
    if abs(size - round(size)) * max(picture.size) / size < 2:
        size = round(size)
    left, top = _first_line(across, size), _first_line(down, size)
    return None if left is None or top is None else Grid(round(size, 3), left, top)


def _brightness(picture: Image.Image) -> tuple[Floats, Floats]:
    """Of each column and of each row. Averaging keeps grid lines, and washes out the art."""
    columns, rows = np.zeros(picture.width), []
    for top in range(0, picture.height, _STRIP):
        strip = picture.crop((0, top, picture.width, min(top + _STRIP, picture.height)))
        grey = np.asarray(opaque(strip).convert("L"))
        columns += grey.sum(axis=0, dtype=np.uint32)
        rows.append(grey.sum(axis=1, dtype=np.uint32))
    return columns / picture.height, np.concatenate(rows) / picture.width


def _sharpness(brightness: Floats) -> Floats:
    """How far each line of pixels stands out from those around it. A thick, dark wall counts no more than a line."""
    around = np.median(np.lib.stride_tricks.sliding_window_view(np.pad(brightness, 7, mode="reflect"), 15), axis=1)
    standing_out = np.abs(brightness - around)
    capped = np.minimum(standing_out, most := max(1.0, float(np.quantile(standing_out, 0.99))))
    thinned: Floats = capped / np.maximum(1, np.convolve(capped, np.ones(7), "same") / most)
    return thinned


def _rhythm(sharpness: Floats, sizes: Floats) -> Floats:
    """Thin lines ring at every multiple of their frequency. Half or twice their spacing explains only half of that."""
    padded = 16 * len(sharpness)
    spectrum = np.abs(np.fft.rfft(sharpness - sharpness.mean(), padded))
    spectrum = spectrum / (spectrum.mean() or 1) - 1
    total, count = np.zeros(len(sizes)), np.floor(sizes / 4)
    for multiple in range(1, int(count[-1]) + 1):
        ringing = count >= multiple
        total[ringing] += spectrum[np.rint(multiple * padded / sizes[ringing]).astype(int)]
    return total / np.sqrt(count)


def _first_line(sharpness: Floats, size: float) -> float | None:
    """None unless most of the lines that this spacing predicts are there."""
    starts = np.arange(math.ceil(size))
    places = np.rint(starts[:, None] + np.arange(int(len(sharpness) // size)) * size).astype(int)
    found = sharpness[np.minimum(places, len(sharpness) - 1)]
    best = int(np.argmax(found.mean(axis=1)))
    if np.quantile(found[best], 0.3) <= max(0.3, 3 * float(np.median(sharpness))):
        return None
    return 0 if min(best, size - best) <= max(2, size / 50) else best
