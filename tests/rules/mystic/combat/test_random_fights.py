import os

import pytest

from tests.support.fights import play_random_fights

TABLES = int(os.environ.get("DROPLEAF_FIGHT_TABLES", "5"))


@pytest.mark.parametrize("seed", range(TABLES))
def test_random_fights_keep_every_guarantee(seed):
    done = play_random_fights("mystic", seed, fights=40, moves=4)
    assert done["combat.attack"] > 0
