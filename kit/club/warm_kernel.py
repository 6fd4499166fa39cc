"""A process that has imported all that a page needs, and waits to be told which kernel to be.

Each order is a line of JSON on standard input. With --fork it answers every order with a child's process id.
Without, it becomes the kernel of the first. Nothing here may read a game, start a thread or draw a random number
before the order comes, since every page would inherit the result.
"""

import gc
import json
import os
import signal
import sys
import traceback
from importlib import import_module
from typing import Any

from kit.club import visit  # noqa: F401
from kit.panels.widgets import parts
from kit.panels.widgets.table import TableView
from kit.play.game import Game
from kit.scenario.definition import bundled, load

# Imported only when a kernel starts or runs its first cell.
_LATE = ("ipykernel.debugger", "IPython.core.debugger", "IPython.extensions.storemagic", "numpy.ma", "psutil")
_OPTIONS = ("--HistoryManager.enabled=False",)  # or every page would open one shared database


def _warm_up() -> None:
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # no page has a debugger, and it is large
    for name in ("ipykernel.kernelapp", *_LATE):
        import_module(name)
    for name in bundled():
        scenario = load(name)
        table = TableView(scenario.sides)
        table.show(scenario.rules.scene(scenario.settings, Game(scenario).view()))
        table.greet({"needs_bokeh": False, "view": ""})
        parts.discard([table])
    gc.collect()
    gc.freeze()  # the collector would write to every object, and so copy the memory that kernels share


def _be_kernel(order: dict[str, Any], *options: str) -> None:
    from ipykernel.kernelapp import IPKernelApp  # only once debugpy has been shut out

    try:
        os.environ.update(order["env"])
        os.chdir(order["cwd"])
        app: Any = IPKernelApp.instance()
        app.initialize([*order["arguments"], *_OPTIONS, *options])
        parts.join_the_kernel()
        app.start()
    except Exception:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(0)


def _fork_for_each_order() -> None:
    orders, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    with open(os.devnull) as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # a kernel that has ended needs no waiting for
    _warm_up()
    parent = os.getpid()
    try:
        for line in orders:
            if not (child := os.fork()):
                orders.close()
                answers.close()
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                _be_kernel(json.loads(line), f"--IPKernelApp.parent_handle={parent}")
            print(child, file=answers, flush=True)
    finally:
        os.killpg(parent, signal.SIGKILL)  # the server has gone, however it ended


if __name__ == "__main__":
    if "--fork" in sys.argv:
        _fork_for_each_order()
    else:
        _warm_up()
        if line := sys.stdin.readline():
            _be_kernel(json.loads(line))
