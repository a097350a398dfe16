import pytest

from tests.rules.norns.chaos.workshop import Workshop


@pytest.fixture
def shaper():
    """Skill 75, capacity 117, POW 19, CHA 14, INT 19, 13 hit points, and a mantle: armour 1d6 and infravision."""
    return Workshop("shaper")


@pytest.fixture
def bearer():
    """No shaper: Melee 70, POW 11, CHA 10, INT 11, SIZ 14, 14 hit points, a 1d8 sword and armour 4."""
    return Workshop("warrior")
