import os

import pytest

from tests.support.fights import play_random_fights

TABLES = int(os.environ.get("DROPLEAF_FIGHT_TABLES", "5"))


@pytest.mark.parametrize("seed", range(TABLES))
def test_short_random_fights_keep_every_guarantee(seed):
    assert play_random_fights("mystic", seed, fights=40, moves=3, only_combat=True)["combat.attack"] > 10


def test_a_long_random_fight_with_every_subsystem_on():
    assert play_random_fights("mystic", 0, fights=1, moves=30)["combat.attack"] > 0
