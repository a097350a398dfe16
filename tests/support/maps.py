"""Maps made for tests: a green hall and a magenta vault, side by side, with a door in the wall between them."""

import base64
import io
import json
from dataclasses import dataclass

import aiohttp
import numpy as np
from PIL import Image

HALL, VAULT = (0, 160, 0), (255, 0, 255)
COLUMNS, ROWS, WALL = 20, 10, 10.3  # The wall lies on no round pixel.


def encoded(picture, kind="PNG", **options):
    picture.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def two_rooms(pixels=60, vault=VAULT):
    picture = Image.new("RGB", (COLUMNS * pixels, ROWS * pixels), HALL)
    picture.paste(vault, (int(WALL * pixels), 0, *picture.size))
    return picture


def uvtt(picture=None, *, origin=(0, 0), **changes):
    def at(x, y):
        return {"x": x + origin[0], "y": y + origin[1]}

    return {
        "format": 0.3,
        "resolution": {"map_origin": at(0, 0), "map_size": {"x": COLUMNS, "y": ROWS}, "pixels_per_grid": 60},
        "line_of_sight": [[at(WALL, -5), at(WALL, 4), at(WALL, 4)], [at(WALL, 5), at(WALL, 15)]],
        "objects_line_of_sight": [[at(18, 1), at(19, 1)]],
        "portals": [{"position": at(WALL, 4.5), "bounds": [at(WALL, 4), at(WALL, 5)], "closed": True}],
        "lights": [{"position": at(15, 5), "range": 7.5, "intensity": 2.5, "color": "ffECCD8b"}],
        "image": base64.b64encode(encoded(picture)).decode() if picture else "",
    } | changes


def as_file(content):
    return json.dumps(content).encode()


def vault_pixels(content):
    """Any tinge of the vault counts, even under a transparent pixel."""
    pixels = np.asarray(Image.open(io.BytesIO(content)).convert("RGBA"))
    return int(((pixels[..., 0] > 40) & (pixels[..., 2] > 40)).sum())


@dataclass
class Fetched:
    status: int
    headers: dict
    body: bytes


class Files:
    """One table's files, over HTTP."""

    def __init__(self, server, table):
        self.server, self.table = server, table
        self.path = f"/api/tables/{table['table']}"

    async def send(self, route, content, token=None, **query):
        data = io.BytesIO(content) if isinstance(content, bytes) else content
        credential = token or self.table["gm_token"]
        return await self.server.http("POST", f"{self.path}/{route}", credential, data=data, params=query)

    async def add(self, route, content, **query):
        status, made = await self.send(route, content, **query)
        assert status == 201, made
        return made

    async def get(self, seat, route, **headers):
        headers["Authorization"] = f"Bearer {seat.token}"
        async with aiohttp.request("GET", f"{self.server.url}{self.path}/{route}", headers=headers) as response:
            return Fetched(response.status, response.headers, await response.read())

    async def tiles(self, seat, scene, width, height):
        """Every tile that there is, and some past each edge."""
        return {
            (level, column, row): await self.get(seat, f"scenes/{scene}/tiles/{level}/{column}/{row}")
            for level in range(6)
            for column in range((width >> level) // 512 + 2)
            for row in range((height >> level) // 512 + 2)
        }

    def on_disk(self):
        media = self.server.data_dir / "media"
        return sorted([*(path for path in media.rglob("*") if path.is_file()), *media.glob("incoming/*")])
