"""Map files and pictures, as programs write them and as people save them again."""

import base64
import json
import os
import random
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from dropleaf.media.converting import work
from dropleaf.media.folder import MediaFolder
from dropleaf.media.grids import guess_grid
from dropleaf.media.jobs import Job, title_of
from tests.support.maps import HALL, VAULT, WALL, as_file, encoded, two_rooms, uvtt

SMALL = two_rooms(10)


@pytest.fixture
def read(tmp_path):
    def read(content, use="map", filename="Inn.dd2vtt"):
        (tmp_path / "sent").write_bytes(content)
        paths = {"source": str(tmp_path / "sent"), "target": str(tmp_path / "made")}
        return work(Job(use=use, **paths, filename=filename, longest_side=2000))

    return read


def first_tile(tmp_path):
    return Image.open(zipfile.Path(tmp_path / "made", "0/0-0.png").open("rb"))


def test_a_cropped_export_is_moved_by_its_origin_and_keeps_what_lies_outside(read):
    found = read(as_file(uvtt(SMALL, origin=(2, 12)))).map
    assert (found.name, found.columns, found.rows) == ("Inn", 20, 10)
    assert found.walls == [[WALL, -5, WALL, 4], [WALL, 4, WALL, 4], [WALL, 5, WALL, 15], [18, 1, 19, 1]]
    assert (found.doors, found.lights) == ([[WALL, 4, WALL, 5, 0]], [[15, 5, 7.5]])
    assert found.pixels_per_cell == 10  # The picture's own, where the file says 60.


@pytest.mark.parametrize(
    ("color", "baked", "colours"),
    [("80ECCD8b", False, ["#eccd8b"]), ("102030", False, ["#102030"]), (7, False, ["#ffffff"]), ("102030", True, [])],
)
def test_a_light_keeps_its_colour_unless_it_is_painted_into_the_picture(read, color, baked, colours):
    lights = [{"position": {"x": 1, "y": 1}, "color": color}]
    found = read(as_file(uvtt(SMALL, lights=lights, environment={"baked_lighting": baked}))).map
    assert found.light_colours == colours


def shouted(value):
    if isinstance(value, dict):
        return {key.upper(): shouted(inner) for key, inner in value.items()}
    return [shouted(inner) for inner in value] if isinstance(value, list) else value


RESAVED = {
    "byte order mark": lambda file: json.dumps(file).encode("utf-8-sig"),
    "UTF-16": lambda file: json.dumps(file).encode("utf-16"),
    "UTF-16, unmarked": lambda file: json.dumps(file).encode("utf-16-be"),
    "Windows": lambda file: (
        json.dumps(file | {"by": "Zoë"}, indent="\t", ensure_ascii=False).replace("\n", "\r\n").encode("cp1252")
    ),
    "padded": lambda file: b"\r\n " + json.dumps(file, sort_keys=True).encode() + b"\r\n\x1a",
    "capitals": lambda file: as_file(shouted(file)),
    "wrapped picture": lambda file: as_file(file | {"image": base64.encodebytes(encoded(SMALL)).decode()}),
    "data URL": lambda file: as_file(file | {"image": "data:image/png;base64," + file["image"].rstrip("=")}),
    "later format": lambda file: as_file(file | {"format": 1, "unheard_of": [None], "environment": None}),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_file_saved_again_reads_as_the_clean_one(read, how):
    clean = read(as_file(uvtt(SMALL)))
    assert clean.map.picture and read(RESAVED[how](uvtt(SMALL))) == clean


def test_only_the_resolution_is_needed(read):
    found = read(as_file({"resolution": {"map_size": {"x": 4.0, "y": 2.5}, "pixels_per_grid": 64}, "lights": None})).map
    assert (found.columns, found.rows, found.walls, found.picture) == (4, 3, [], None)


@pytest.mark.parametrize(
    ("content", "code", "advice"),
    [
        (b"<svg onload='alert(1)'/>", "bad_file", "Use a PNG, JPEG or WebP"),
        (encoded(SMALL, "GIF"), "bad_file", "Use a PNG, JPEG or WebP"),
        (as_file(uvtt(SMALL))[:-40], "bad_file", "cut short"),
        *((encoded(two_rooms(30), kind)[:-150], "bad_file", "cut short") for kind in ("PNG", "JPEG", "WEBP")),
        (as_file(uvtt(image=base64.b64encode(encoded(SMALL)[:90]).decode())), "bad_file", "cut short"),
        (as_file(uvtt(image=base64.b64encode(b"GIF89a").decode())), "bad_file", "not PNG, JPEG or WebP"),
        (b"{}", "bad_file", "resolution is required"),
        (as_file(uvtt(resolution={"map_size": {"x": 0, "y": 1}, "pixels_per_grid": 1})), "bad_file", "map_size.x"),
        (as_file(uvtt(line_of_sight=[[{"x": float("nan"), "y": 1}]])), "bad_file", "line_of_sight.0.0.x"),
        (b'{"a":' * 5000, "bad_file", "damaged"),
        (as_file(uvtt(resolution={"map_size": {"x": 1001, "y": 1}, "pixels_per_grid": 1})), "too_large", "1,000"),
        (encoded(Image.new("1", (2001, 5))), "too_large", "2,001 by 5 pixels, and 2,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_what_to_do(read, content, code, advice):
    reply = read(content)
    assert (reply.map, reply.code) == (None, code)
    assert advice in reply.problem


def test_no_damage_to_a_file_gets_past_as_a_crash(read):
    chance, refused = random.Random(1), 0
    tiny = two_rooms(2)
    for clean in [as_file(uvtt(tiny)), *(encoded(tiny, kind) for kind in ("PNG", "JPEG", "WEBP"))]:
        for _ in range(60):
            damaged = bytearray(clean)
            for _ in range(chance.randint(1, 3)):
                damaged[chance.randrange(len(damaged))] = chance.randrange(256)
            reply = read(bytes(damaged))
            assert reply.map or reply.code in ("bad_file", "too_large")
            refused += reply.map is None
    assert refused > 50


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_notes(read, tmp_path, kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Taken at home"
    photo = encoded(SMALL, kind, exif=exif)
    picture = read(photo).map.picture
    assert (picture.width, picture.height) == (100, 200)
    assert np.allclose(first_tile(tmp_path).getpixel((50, 190)), VAULT, atol=8)
    read(photo, use="token")
    assert Image.open(tmp_path / "made").size == (100, 200)
    assert b"Taken at home" not in (tmp_path / "made").read_bytes()


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        (encoded(SMALL.convert("P", palette=Image.Palette.ADAPTIVE)), HALL),
        (encoded(SMALL.convert("CMYK"), "JPEG"), HALL),
        (encoded(Image.new("I;16", (9, 9), 0x8000)), (128, 128, 128)),
        (encoded(Image.new("RGBA", (9, 9), (*VAULT, 0))), (24, 24, 27)),
        (encoded(SMALL, "WEBP", save_all=True, append_images=[SMALL.rotate(180)]), HALL),
    ],
    ids=["palette", "print", "16 bits", "see-through", "animated"],
)
def test_every_kind_of_pixel_keeps_its_look(read, tmp_path, content, colour):
    assert read(content).map
    assert np.allclose(first_tile(tmp_path).getpixel((4, 4)), colour, atol=8)
    assert not read(content, use="token").problem


def mottled(width, height):
    noise = np.random.default_rng(1).integers(0, 256, (height, width), dtype=np.uint8)
    return Image.fromarray(noise).filter(ImageFilter.BoxBlur(1)).convert("RGB")


@pytest.mark.parametrize(("size", "left", "top"), [(50, 0, 0), (70, 31, 12), (37.5, 20, 9), (128, 100, 64)])
def test_the_grid_is_found_from_lines_in_the_picture(size, left, top):
    draw = ImageDraw.Draw(picture := mottled(900, 700), "RGBA")
    for step in range(30):
        draw.line((round(left + step * size), 0, round(left + step * size), 700), fill=(0, 0, 0, 60))
        draw.line((0, round(top + step * size), 900, round(top + step * size)), fill=(0, 0, 0, 60))
    draw.rectangle((133, 211, 640, 555), outline="black", width=5)
    found = guess_grid(picture, "cave.png")
    assert found.pixels_per_cell == pytest.approx(size, abs=0.06)
    assert (found.left, found.top) == pytest.approx((left, top), abs=1)


@pytest.mark.parametrize(
    ("filename", "size", "pixels"),
    [
        ("Inn [22X16].JPG", (880, 640), 40),
        ("inn_16x22_night.png", (880, 640), 40),
        ("inn 55ppi.png", (880, 640), 55),
        ("inn 880x640px.png", (880, 640), 70),
        ("inn 3x1.png", (880, 640), 70),
        ("inn.png", (900, 600), 100),
    ],
)
def test_with_no_lines_the_grid_comes_from_the_name_or_the_size(filename, size, pixels):
    assert guess_grid(mottled(*size), filename) == (pixels, 0, 0)


@pytest.mark.parametrize(
    ("filename", "title"), [("C:\\maps\\Old_Mill.DD2VTT", "Old Mill"), ("../../.png", "Map"), ("a" * 200, "a" * 80)]
)
def test_a_scene_is_named_after_its_file(filename, title):
    assert title_of(filename, "Map") == title


def test_only_an_upload_long_abandoned_is_swept_away(tmp_path):
    folder = MediaFolder(tmp_path)
    old, fresh = folder.new_scratch(), folder.new_scratch()
    os.utime(old, (0, 0))
    folder.sweep()
    assert (old.exists(), fresh.exists()) == (False, True)
