"""The real `kit club`, on this computer alone. A device is a phone unless it has the cookie "laptop"."""

import re
import sys
from contextlib import contextmanager

import psutil

from tests.browser.lab import LOG, started

COMMAND = """
from datetime import timedelta
from kit import cli
from kit.club import launcher
{before}
launcher.warm_kernels()  # as early as the command would
from kit.club import door, page_kernels, server
server.EVERY_NETWORK, door.at_the_laptop = "127.0.0.1", lambda request: "laptop" in request.cookies
{changes}
cli.main()
"""


@contextmanager
def real_server(folder, *options, changes="", forks=True):
    """Yields its process and address. `changes` is code to run first."""
    code = COMMAND.format(before=f"launcher.FORKS &= {forks}", changes=changes)
    with started([sys.executable, "-c", code, "club", *options], folder) as (server, address):
        yield psutil.Process(server.pid), address


def join_code(folder):
    return re.search(r"token=(\w+)", (folder / LOG).read_text())[1]
