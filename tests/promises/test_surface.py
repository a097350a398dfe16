"""A program written against one release works in every later one."""

from tests.promises.surface import present, recorded


def test_the_public_surface_is_as_recorded():
    now, promised = present(), recorded()
    assert sorted(promised - now) == [], "Programs may rely on these. Put them back."
    assert sorted(now - promised) == [], "If these are meant to be kept for ever, run python -m tests.promises.surface."
