"""Decodes a picture the right way up, or says why it cannot."""

from pathlib import Path

from PIL import Image, ImageOps

from dropleaf.media.errors import bad_file, too_large
from dropleaf.media.sniffing import head_of, is_picture

Image.MAX_IMAGE_PIXELS = None  # The host's own limit is checked instead.

_BEHIND_A_MAP = (24, 24, 27)


def open_picture(path: Path, longest_side: int) -> Image.Image:
    """Of an animation, the first frame."""
    if not is_picture(head_of(path)):
        raise bad_file("That is not a PNG, JPEG or WebP picture. Save it as one of those, and try again.")
    try:
        with path.open("rb") as file:
            picture = Image.open(file, formats=["PNG", "JPEG", "WEBP"])
            if max(picture.size) > longest_side:
                raise too_large(
                    f"That picture is {picture.width:,} by {picture.height:,} pixels, and {longest_side:,} a side is "
                    "the most. Export it smaller, and try again."
                )
            picture.load()
            _turn_upright(picture)
    except (OSError, SyntaxError, ValueError, EOFError):
        raise bad_file("That picture is damaged or cut short. Export or download it again.") from None
    return picture


def _turn_upright(picture: Image.Image) -> None:
    try:
        ImageOps.exif_transpose(picture, in_place=True)
    except Exception:  # Damaged EXIF raises all sorts, and is no reason to lose the picture.
        return


def in_colour(picture: Image.Image) -> Image.Image:
    """RGB, or RGBA if it can be seen through."""
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda grey: grey / 256).convert("L")  # Converting alone would clip it.
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


def opaque(picture: Image.Image) -> Image.Image:
    if (coloured := in_colour(picture)).mode == "RGB":
        return coloured
    backed = Image.new("RGB", picture.size, _BEHIND_A_MAP)
    backed.paste(coloured, mask=coloured)
    return backed


def save_shrunk(picture: Image.Image, side: int, target: Path) -> None:
    """Only the pixels are written, so that a photo does not say where it was taken."""
    shrunk = picture if picture.mode in ("RGB", "RGBA") else in_colour(picture)
    shrunk.thumbnail((side, side), Image.Resampling.LANCZOS)
    shrunk.info.clear()
    shrunk.save(target, "WEBP", quality=88, method=2)
