"""How the tests and the notebooks are marked, and shared between pytest's processes."""

import gc

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A group stays in one process: the browser tests share their servers, and a notebook's cells a kernel."""
    for item in items:
        if item.path.suffix == ".ipynb":
            group = item.path.stem
        elif item.path.parent.name == "browser":
            group = "browser"
        else:
            continue
        item.add_marker(pytest.mark.slow)
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_collection_finish():
    gc.freeze()  # what has been imported need not be searched for garbage again
