import pytest

from tests.support.brawl import Brawl


@pytest.fixture
def game():
    return Brawl()
