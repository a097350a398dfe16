"""What a player is sent of a tile must not depend on anything that they have not explored."""

import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from dropleaf.geometry.masks import Mask
from dropleaf.media import tiling
from dropleaf.media.tiling import Tile, read_tile, write_tiles
from dropleaf.tabletop.sight.resampling import covered, edges


@pytest.mark.parametrize("lossless_pixels", [0, 10**9], ids=["large map", "small map"])
def test_two_maps_that_differ_only_in_the_unexplored_give_the_same_bytes(tmp_path, monkeypatch, lossless_pixels):
    monkeypatch.setattr(tiling, "_LOSSLESS_PIXELS", lossless_pixels)
    width, height, square = 1101, 203, 7  # Squares that line up with no block of pixels.
    chance = np.random.default_rng(1)
    known = Mask(0, 0, (chance.random((6, 32)) < 0.6).repeat(5, axis=0).repeat(5, axis=1))
    explored = known.bits.repeat(square, axis=0).repeat(square, axis=1)[:height, :width, None]
    art, other = chance.integers(0, 256, (2, height, width, 3), dtype=np.uint8)
    (original := tmp_path / "original").touch()
    for name, pixels in (("one", art), ("other", np.where(explored, art, other))):
        assert write_tiles(Image.fromarray(pixels), original, tmp_path / name) == 3
    for level, column in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (2, 0)]:
        left, top, right, bottom = (tile := Tile(width, height, level, column, 0)).box
        bits = covered(
            known, edges(left, right, tile.grain, 0, 1 / square), edges(top, bottom, tile.grain, 0, 1 / square)
        )
        sent = read_tile(tmp_path / "one", tile, bits)
        assert sent == read_tile(tmp_path / "other", tile, bits)
        assert read_tile(tmp_path / "one", tile, None) != read_tile(tmp_path / "other", tile, None)
        assert np.asarray(Image.open(io.BytesIO(sent[0])))[..., 3].mean() > 40


@given(st.integers(0, 999), st.integers(-9, 9), st.integers(1, 9), st.integers(1, 9))
def test_a_block_is_covered_exactly_when_every_square_under_it_is(seed, start, step, pixels_per_square):
    mask = Mask(2, -1, np.random.default_rng(seed).random((6, 7)) < 0.85)
    bits = covered(mask, *[edges(start, 40, step, 0, 1 / pixels_per_square)] * 2)
    spans = [(at // pixels_per_square, -(-min(at + step, 40) // pixels_per_square)) for at in range(start, 40, step)]
    assert bits.tolist() == [[mask.window(x[0], y[0], x[1], y[1]).all() for x in spans] for y in spans]
