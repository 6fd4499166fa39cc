import pytest

import kit


@pytest.fixture(params=kit.bundled())
def scenario(request):
    return kit.load(request.param)
