"""Both servers, on a computer that behaves as Windows can."""

import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.browser.lab import TOKEN, started

# The registry calls everything plain text. Ctrl+C, here a line of input, is noted but wakes nothing.
LIKE_WINDOWS = """
import _thread, mimetypes, os, signal, threading
from kit import cli

signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs ignore it
for ending in (".js", ".css", ".svg"):
    mimetypes.add_type("text/plain", ending)
threading.Thread(target=lambda: os.read(0, 1) and _thread.interrupt_main(), daemon=True).start()
cli.main()
"""
CLUB = {
    "/voila/static/voila.js": "javascript",
    "/voila/templates/lab/static/voila-style.js": "javascript",
    "/club.js": "javascript",
    "/club.css": "text/css",
}
LAB = {"/files/notebooks/maps/evacuation.svg": "image/svg+xml"}


@pytest.mark.slow
@pytest.mark.parametrize(("command", "types"), [(["club"], CLUB), ([], LAB)], ids=["club", "lab"])
def test_files_have_their_true_types_and_ctrl_c_stops_an_idle_server(tmp_path, command, types):
    with started([sys.executable, "-c", LIKE_WINDOWS, *command], tmp_path, subprocess.PIPE) as (
        server,
        address,
    ):
        for path, kind in types.items():
            with build_opener(ProxyHandler({})).open(f"{address}{path}?token={TOKEN}") as answer:
                assert kind in answer.headers["Content-Type"], path
        server.communicate(b"\n", timeout=20)
        assert server.returncode == 0
