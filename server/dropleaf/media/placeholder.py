"""Grey stripes, shown in place of a picture whose file is gone."""

import io

from PIL import Image, ImageDraw


def placeholder(width: int, height: int) -> bytes:
    picture, saved = Image.new("L", (width, height), 200), io.BytesIO()
    for x in range(-height, width, 32):
        ImageDraw.Draw(picture).line([(x, height), (x + height, 0)], fill=180, width=8)
    picture.save(saved, "PNG")
    return saved.getvalue()
