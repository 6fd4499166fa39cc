"""Timing what Chromium draws, and the floor to compare club pages with: a bare Voila page with one button."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tests.browser.lab import QUIET

# Playwright's own blocking would turn the browser's cache off. Voila's bare page asks a CDN for icons.
OFFLINE = [*QUIET, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
BUTTON = "document.querySelector('.jupyter-button')"
TABLE = "document.querySelector('.club-ready .kit-board')?.plot"
_PAINTED = """async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(setTimeout);
    return performance.now() / 1000;
}"""
_WATCH = """([piece, [x, y]]) => {
    const board = document.querySelector(".kit-board"), giveUp = Date.now() + 60000;
    const there = ({ piece: name, at }) => name === piece && Math.hypot(at[0] - x, at[1] - y) < 0.01;
    const turn = (window.turn = {});
    window.arrival = (async () => {
        while (window.turn === turn && !JSON.parse(board.plot.tags[0]).handles.some(there)) {
            if (Date.now() > giveUp) throw new Error(`${piece} never arrived`);
            await new Promise(requestAnimationFrame);
        }
        await new Promise(requestAnimationFrame);
        await new Promise(setTimeout);
        return Date.now() / 1000;
    })();
}"""


@contextmanager
def bare_voila(folder: Path):
    """Voila as it comes. Yields its address."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    cell = new_code_cell("import ipywidgets\nipywidgets.Button(description='Press')")
    nbformat.write(new_notebook(cells=[cell], metadata=kernel), folder / "bare.ipynb")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    own = {name: str(folder / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")}
    command = [
        sys.executable,
        "-m",
        "voila",
        "bare.ipynb",
        "--no-browser",
        f"--port={port}",
        "--Voila.ip=127.0.0.1",
    ]
    with (
        (log := folder / "bare.log").open("w") as out,
        subprocess.Popen(command, cwd=folder, env=os.environ | own, stdout=out, stderr=out) as server,
    ):
        try:
            while "is running at" not in log.read_text():
                assert server.poll() is None, log.read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


async def seconds_to_draw(page, drawn: str) -> float:
    """By the new page's own clock, which starts at the tap that led to it."""
    await page.wait_for_function(drawn, polling=20, timeout=120_000)
    return await page.evaluate(_PAINTED)


async def when_drawn_at(page, piece: str, to):
    """Start watching for a piece to reach a point. Returns a function that awaits the time at which it did."""
    await page.evaluate(_WATCH, [piece, to])
    return lambda: page.evaluate("window.arrival")
