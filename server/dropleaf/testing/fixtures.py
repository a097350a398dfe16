"""pytest finds these by itself. Mark a test or a file with `pytest.mark.dropleaf("GAME", plugins=[plugin])`."""

import pytest

from dropleaf.testing import Player, PlayTable


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "dropleaf(ruleset, plugins=(), seed=0): the table that the fixtures lay")


@pytest.fixture
def table(request: pytest.FixtureRequest) -> PlayTable:
    """A table of the marked game, with the marked plugins switched on."""
    if (mark := request.node.get_closest_marker("dropleaf")) is None:
        pytest.fail('Say which game to play: pytestmark = pytest.mark.dropleaf("GAME", plugins=[plugin])')
    return PlayTable(*mark.args, **mark.kwargs)


@pytest.fixture
def gm(table: PlayTable) -> Player:
    """The GM's seat."""
    return table.gm


@pytest.fixture
def player(table: PlayTable) -> Player:
    """A player's seat."""
    return table.join("Player")


@pytest.fixture
def hero(table: PlayTable, player: Player) -> str:
    """The id of the game's first ready-made character, who belongs to `player`."""
    return table.sample(owner=player)


@pytest.fixture
def foe(table: PlayTable) -> str:
    """The id of the game's first ready-made foe."""
    return table.sample(next((sample.id for sample in table.engine.rules.samples.values() if sample.foe), None))
