import pytest

from tests.support.hook_examples import Play


@pytest.fixture
def play(request):
    """`test_NAME` plays with the example of the hook NAME."""
    yield (play := Play(request.node.name.removeprefix("test_")))
    assert play.ran, f"The scene never reached {play.hook}."
