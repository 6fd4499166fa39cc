"""Speed and memory. Run: python -m tests.benchmarks [PART...]"""

import os
import platform
import sys
from importlib import import_module

PARTS = ("odds", "repaint", "simulation", "search", "club", "limits")

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part called {min(unknown)}. Choose from: {', '.join(PARTS)}.")
    print(
        f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    )
    for part in sys.argv[1:] or PARTS:
        print(f"\n{part}")
        for what, figure in import_module(f"tests.benchmarks.{part}").measure():
            print(f"| {what} | {figure} |", flush=True)
