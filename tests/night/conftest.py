import pytest

from tests.night.evening import begin


@pytest.fixture
def night():
    """The id of a night of six players, before its first round."""
    return begin()
