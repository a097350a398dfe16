"""A map is kept as one zip: the picture as it came, and its tiles at every level.

A kept tile must not mix what a player has explored with what they have not, or masking it would come too late. So
each level is made by averaging blocks of two by two, and is lossless. Only a large map's full size is JPEG, whose
blocks of eight pixels do not affect each other; it is masked by whole blocks.
"""

import io
import math
import os
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from dropleaf.media.pictures import opaque

if TYPE_CHECKING:
    from dropleaf.geometry.masks import Bits

TILE = 512
_JPEG_BLOCK = 8
_LOSSLESS_PIXELS = 6_000_000


@dataclass(frozen=True, slots=True)
class Tile:
    width: int  # Of the whole picture.
    height: int
    level: int
    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{self.level}/{self.column}-{self.row}.{'jpg' if self.is_lossy else 'png'}"

    @property
    def is_lossy(self) -> bool:
        return self.level == 0 and self.width * self.height > _LOSSLESS_PIXELS

    @property
    def box(self) -> tuple[int, int, int, int]:
        """In pixels of the whole picture."""
        side = TILE << self.level
        left, top = self.column * side, self.row * side
        return left, top, min(left + side, self.width), min(top + side, self.height)

    @property
    def grain(self) -> int:
        """The side of the blocks that it can be masked by, in pixels of the whole picture."""
        return _JPEG_BLOCK if self.is_lossy else 1 << self.level


def write_tiles(picture: Image.Image, original: Path, target: Path) -> int:
    """Returns the number of levels. No member has a date, so that the same picture makes the same file."""
    size, level = picture.size, 0
    with target.open("wb") as file, zipfile.ZipFile(file, "w") as archive:
        with original.open("rb") as source, archive.open(zipfile.ZipInfo("original"), "w") as member:
            shutil.copyfileobj(source, member)
        while True:
            half = Image.new("RGB", (math.ceil(picture.width / 2), math.ceil(picture.height / 2)))
            for top in range(0, picture.height, TILE):
                for left in range(0, picture.width, TILE):
                    box = left, top, min(left + TILE, picture.width), min(top + TILE, picture.height)
                    part, tile = opaque(picture.crop(box)), Tile(*size, level, left // TILE, top // TILE)
                    part.info.clear()
                    content = _jpeg(part) if tile.is_lossy else _encoded(part, "PNG", compress_level=1)
                    archive.writestr(zipfile.ZipInfo(tile.name), content)
                    half.paste(part.reduce(2), (left // 2, top // 2))
                os.fsync(file.fileno())  # Little and often: one long flush would hold up the store's own.
            level += 1
            if max(picture.size) <= TILE:
                return level
            picture = half


def read_tile(path: Path, tile: Tile, known: "Bits | None") -> tuple[bytes, str]:
    """The tile and its media type. `known` has one bit for each block of `grain`; None is all of it."""
    with zipfile.ZipFile(path) as archive:
        kept = archive.read(tile.name)
    if known is None and tile.is_lossy:
        return kept, "image/jpeg"
    part = Image.open(io.BytesIO(kept), formats=["JPEG", "PNG"])
    if known is None:
        return _jpeg(part), "image/jpeg"
    block = tile.grain >> tile.level
    mask = Image.fromarray(known.repeat(block, axis=0).repeat(block, axis=1)[: part.height, : part.width])
    masked = Image.new("RGBA", part.size)
    masked.paste(part, mask=mask)
    return _encoded(masked, "WEBP", quality=88, method=1, exact=True), "image/webp"


def _jpeg(part: Image.Image) -> bytes:
    return _encoded(part, "JPEG", quality=90, subsampling=0)  # Subsampled colour would bleed between blocks.


def _encoded(part: Image.Image, kind: str, **options: int) -> bytes:
    part.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()
