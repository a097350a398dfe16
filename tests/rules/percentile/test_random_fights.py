import pytest

from tests.support.fights import play_random_fights


@pytest.mark.parametrize("seed", range(2))
def test_random_fights_keep_their_invariants(seed):
    done = play_random_fights("percentile", seed, fights=4, moves=12)
    assert done["combat.attack"]
