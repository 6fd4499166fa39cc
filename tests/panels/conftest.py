from concurrent.futures import ThreadPoolExecutor

import ipywidgets as w
import pytest

from kit.panels import Page


@pytest.fixture(autouse=True)
def closed_widgets():
    yield
    w.Widget.close_all()


@pytest.fixture
def page(barrage):
    with ThreadPoolExecutor(1) as executor:
        yield Page(barrage, executor)
