import pytest

from dropleaf.testing import PlayTable
from tests.support.village import PLUGINS


@pytest.fixture
def table():
    return PlayTable("village", plugins=PLUGINS)


@pytest.fixture
def gm(table):
    return table.gm


@pytest.fixture
def ann(table):
    return table.join("Ann")


@pytest.fixture
def bob(table):
    return table.join("Bob")


@pytest.fixture
def hero(table, ann):
    return table.sample(owner=ann, name="Hero")


@pytest.fixture
def friend(table, bob):
    return table.sample(owner=bob, name="Friend")
