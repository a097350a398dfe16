import random

import numpy as np
import pytest
import shapely

from dropleaf.geometry import masks, rays, regions


def scatter(chance):
    """Walls that meet at corners, as a dungeon's do, among some that cross at any angle."""
    walls = []
    for _ in range(chance.randrange(120)):
        x, y = chance.randrange(30), chance.randrange(20)
        across, down = chance.choice([(0, 3), (3, 0), (1, 0), (chance.uniform(-4, 4), chance.uniform(-4, 4))])
        walls.append((x, y, x + across, y + down))
    return walls


@pytest.mark.parametrize("seed", range(40))
def test_sight_and_steps_agree_with_testing_each_line_against_each_wall(seed):
    chance = random.Random(seed)
    walls = scatter(chance)
    segments = rays.as_segments(walls)
    obstacles = shapely.MultiLineString([(wall[:2], wall[2:]) for wall in walls])
    eye = chance.randrange(30) + 0.5, chance.randrange(20) + 0.5
    points = [(chance.uniform(0, 30), chance.uniform(0, 20)) for _ in range(300)]
    sight = rays.line_of_sight(*eye, segments, 30, 20)
    clear = [not obstacles.intersects(shapely.LineString([eye, point])) for point in points]
    assert [not rays.crosses(eye, point, segments) for point in points] == clear
    assert [regions.holds(sight, *point) for point in points] == clear
    mask = masks.mask_of(sight, 4, 30, 20)
    squares = [
        shapely.box(x / 4, y / 4, (x + 1) / 4, (y + 1) / 4)
        for y, x in np.add(np.argwhere(mask.bits), (mask.top, mask.left))
    ]
    in_scene = sight.buffer(0).intersection(shapely.box(0, 0, 30, 20))
    assert shapely.covers(in_scene.buffer(1e-3), squares).all()
    assert len(squares) / 16 >= in_scene.buffer(-0.36).area


def test_nothing_slips_through_the_corner_where_two_walls_meet():
    corner = rays.as_segments([(0, 2, 2, 2), (2, 2, 2, 0)])
    assert rays.crosses((1.5, 1.5), (2.5, 2.5), corner)
    assert regions.inside(rays.line_of_sight(1.5, 1.5, corner, 9, 9), rays.as_points([(2.5, 2.5), (1.9, 1.9)])) == [1]


@pytest.mark.parametrize("seed", range(10))
def test_a_mask_survives_being_stored_and_cut_into_chunks(seed):
    mask = masks.Mask(5, 7, np.random.default_rng(seed).random((9, 13)) < 0.5)
    stored = [masks.Mask.from_runs(part.left, part.top, part.width, part.runs()) for part in mask.chunks(4)]
    assert (masks.joined(stored).window(0, 0, 30, 30) == mask.window(0, 0, 30, 30)).all()
