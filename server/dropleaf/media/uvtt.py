"""Reads a Universal VTT file: one JSON object with a picture, walls, doors and lights, measured in grid squares."""

import base64
import binascii
import json
import math
import re
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from dropleaf.engine.model import explain
from dropleaf.media.errors import bad_file, too_large
from dropleaf.media.sniffing import is_picture
from dropleaf.tabletop.maps import NewMap
from dropleaf.tabletop.scenes import MOST_CELLS
from dropleaf.tabletop.sight.lights import MOST_LIGHTS, WHITE
from dropleaf.tabletop.sight.walls import MOST_WALLS

_AGAIN = "Export it again from the program that made it."
_Distance = Annotated[float, Field(ge=-400_000, le=400_000)]


class _Lenient(BaseModel):
    model_config = ConfigDict(extra="ignore", allow_inf_nan=False)


class _Point(_Lenient):
    x: _Distance = 0
    y: _Distance = 0


class _Corner(_Point):
    x: _Distance
    y: _Distance


class _Size(_Lenient):
    x: Annotated[float, Field(gt=0)]
    y: Annotated[float, Field(gt=0)]


class _Resolution(_Lenient):
    map_size: _Size
    pixels_per_grid: Annotated[float, Field(gt=0)]
    map_origin: _Point = _Point()


class _Portal(_Lenient):
    bounds: Annotated[list[_Corner], Field(min_length=2)]
    closed: bool = True


class _Light(_Lenient):
    position: _Corner
    range: float = 6
    color: object = None

    @property
    def colour(self) -> str:
        """AARRGGBB or RRGGBB. A map is not refused for anything else."""
        found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", str(self.color).lower())
        return f"#{found[1]}" if found else WHITE


class _File(_Lenient):
    resolution: _Resolution
    line_of_sight: list[list[_Corner]] = []
    objects_line_of_sight: list[list[_Corner]] = []
    portals: list[_Portal] = []
    lights: list[_Light] = []
    environment: object = None
    image: str = ""

    @property
    def has_lights_painted_in(self) -> bool:
        return bool(self.image and isinstance(self.environment, dict) and self.environment.get("baked_lighting"))


def read_uvtt(content: bytes, name: str) -> tuple[NewMap, float, bytes]:
    """The map; its width in squares, which may be a fraction; and its picture, which may be empty."""
    file = _parsed(content)
    size, origin = file.resolution.map_size, file.resolution.map_origin

    def at(point: _Point) -> list[float]:
        """A cropped export carries the whole level's walls. They are kept where they lie: clamping invents walls."""
        return [round(point.x - origin.x, 6), round(point.y - origin.y, 6)]

    lines = [*file.line_of_sight, *file.objects_line_of_sight]
    found = NewMap(
        name=name,
        columns=math.ceil(size.x),
        rows=math.ceil(size.y),
        pixels_per_cell=file.resolution.pixels_per_grid,
        walls=[[*at(start), *at(end)] for line in lines for start, end in pairwise(line)],
        doors=[[*at(door.bounds[0]), *at(door.bounds[-1]), float(not door.closed)] for door in file.portals],
        lights=[[*at(light.position), min(max(light.range, 0.01), 2000)] for light in file.lights],
        light_colours=[] if file.has_lights_painted_in else [light.colour for light in file.lights],
    )
    for count, most, what in (
        (max(found.columns, found.rows), MOST_CELLS, "squares a side"),
        (len(found.walls) + len(found.doors), MOST_WALLS, "walls and doors"),
        (len(found.lights), MOST_LIGHTS, "lights"),
    ):
        if count > most:
            raise too_large(f"That map has {count:,} {what}, and {most:,} is the most. Export a smaller part of it.")
    return found, size.x, _picture(file.image)


def _parsed(content: bytes) -> _File:
    # An editor may have saved it again with a byte order mark, as UTF-16, or in a legacy encoding. Nothing that is
    # read from it lies beyond ASCII.
    text = content.decode(json.detect_encoding(content), errors="replace").strip("\ufeff\x00\x1a \t\r\n")
    if not text.startswith("{") and '"resolution"' not in text:
        raise bad_file("That is not a map. Use a PNG, JPEG or WebP picture, or a Universal VTT file.")
    try:
        return _File.model_validate(json.loads(text, object_pairs_hook=_tidied, strict=False))
    except ValidationError as error:
        raise bad_file(f"That is not a usable Universal VTT file: {explain(error)}. {_AGAIN}") from None
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise bad_file(f"That map file is damaged or cut short{where}. {_AGAIN}") from None


def _tidied(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key.lower(): value for key, value in pairs if value is not None}


def _picture(text: str) -> bytes:
    encoded = text.rpartition("base64,")[2].strip()
    try:
        picture = base64.urlsafe_b64decode(encoded + "==")  # It reads the usual alphabet too, and skips line breaks.
    except (binascii.Error, ValueError):
        raise bad_file(f"The picture in that map file is damaged or cut short. {_AGAIN}") from None
    if encoded and not is_picture(picture):
        raise bad_file(f"The picture in that map file is not PNG, JPEG or WebP. {_AGAIN}")
    return picture
