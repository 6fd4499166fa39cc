import pytest

import kit


@pytest.fixture(scope="session")
def evacuation():
    return kit.load("evacuation")
