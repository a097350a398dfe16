from tests.support.fights import play_random_fights


def test_random_fights_keep_their_invariants():
    assert play_random_fights("percentile", 0, fights=6, moves=10)["combat.attack"]
