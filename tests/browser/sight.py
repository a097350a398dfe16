"""What a person's map shows, and which of its pixels their browser was sent."""

import asyncio
import io
from contextlib import suppress

import numpy as np
from PIL import Image
from playwright.async_api import Error

BLACK = (9, 10, 14)


def is_like(colour, other):
    return all(abs(one - two) < 24 for one, two in zip(colour, other, strict=True))


async def shows_colours(person, colours):
    """Waits until these places on the scene have these colours on the screen."""
    for _ in range(50):
        found = await person.colours(*colours)
        if all(map(is_like, found, colours.values())):
            return
        await asyncio.sleep(0.2)
    raise AssertionError(dict(zip(colours, found, strict=True)))


def dimmed(colour):
    return tuple(round(0.42 * own + 0.58 * fog) for own, fog in zip(colour, BLACK, strict=True))


async def watch_tiles(person):
    """The person's `tiles` are the bodies of all that their browser has been sent."""
    person.tiles = []

    async def keep(route):
        with suppress(Error):  # The page no longer wants it, or has closed.
            response = await route.fetch()
            person.tiles += [await response.body()] if response.status == 200 else []
            await route.fulfill(response=response)

    await person.page.route("**/tiles/**", keep)


def vault_pixels(person):
    """In all their tiles, even under a transparent pixel. Compression greys the hall's edge, but never to magenta."""
    tiles = [np.asarray(Image.open(io.BytesIO(tile)).convert("RGBA"), dtype=int) for tile in person.tiles]
    return sum(int((np.minimum(tile[..., 0], tile[..., 2]) > tile[..., 1] + 30).sum()) for tile in tiles)
