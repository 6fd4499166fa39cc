"""Starting each page's kernel from a process that is already warm: see `warm_kernel.py`."""

import asyncio
import json
import os
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint
from queue import Empty
from subprocess import PIPE, Popen
from typing import Any

import psutil
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.launcher import launch_kernel
from jupyter_client.provisioning.factory import KernelProvisionerFactory
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

FORKS = sys.platform == "linux"  # Windows has no fork, and macOS's own libraries do not survive one
_ORDINARY = [sys.executable, "-m", "ipykernel_launcher"]
_WARM = [sys.executable, "-P", "-m", "kit.club.warm_kernel"]
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # or numpy starts one for each core, in each page


class _Forked:
    """As much of `Popen` as Jupyter uses, for a process that is not this one's child."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self.pid, self._process = pid, psutil.Process(pid)

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    wait = poll  # it is called only once the process has ended

    def send_signal(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.send_signal(number)


class ForkServer:
    """One warm parent, of which every kernel is a copy that shares its memory."""

    def __init__(self) -> None:
        self._lock, self._parent = threading.Lock(), self._start()

    def _start(self) -> Any:
        # Its own group keeps Ctrl+C from it. Its own session would put it out of reach of the pool's low priority.
        return Popen(
            [*_WARM, "--fork"], stdin=PIPE, stdout=PIPE, env=os.environ | _ONE_THREAD, process_group=0
        )

    def launch(self, order: bytes) -> Any:
        with self._lock:
            if self._parent.poll() is not None:
                self._parent = self._start()
            self._parent.stdin.write(order)
            self._parent.stdin.flush()
            return _Forked(int(self._parent.stdout.readline()))


class Spare:
    """One kernel that is started before anybody wants it, and replaced when it is taken."""

    def __init__(self) -> None:
        self._lock, self._next = threading.Lock(), self._start()

    def _start(self) -> Any:
        return launch_kernel(_WARM, stdin=PIPE, env=os.environ | _ONE_THREAD)

    def launch(self, order: bytes) -> Any:
        with self._lock:
            taken = self._next if self._next.poll() is None else self._start()
            self._next = self._start()
        with taken.stdin:
            taken.stdin.write(order)
        return taken


@cache
def warm_kernels() -> ForkServer | Spare:
    """This process's source of kernels. The first call starts warming it."""
    return ForkServer() if FORKS else Spare()


class WarmProvisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        if cmd[: len(_ORDINARY)] != _ORDINARY:  # an edited notebook may name another Python
            return await super().launch_kernel(cmd, **kwargs)
        self.cwd = kwargs["cwd"]
        order = {"arguments": cmd[len(_ORDINARY) :], "env": kwargs["env"], "cwd": str(self.cwd)}
        process = await asyncio.to_thread(warm_kernels().launch, f"{json.dumps(order)}\n".encode())
        self.process, self.pid = process, process.pid
        return self.connection_info


class PromptClient(AsyncKernelClient):
    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Jupyter's own then waits for a fifth of a second of silence, which running a notebook does not need."""
        async with asyncio.timeout(timeout):
            while await self.is_alive():
                self.kernel_info()
                with suppress(Empty):
                    await self.get_shell_msg(timeout=1)
                    await self.get_iopub_msg(timeout=0.2)  # so that no output will be missed
                    return
        raise RuntimeError("The page's kernel stopped as it started.")


def provisioner_name() -> str:
    """Make `WarmProvisioner` known to Jupyter in this process alone, and return its name there."""
    entry = EntryPoint("kit-warm", f"{__name__}:WarmProvisioner", KernelProvisionerFactory.GROUP_NAME)
    KernelProvisionerFactory.provisioners[entry.name] = entry
    return entry.name
