"""How a page tells the projector to show something other than the games.

Pages share only the disk. The cue is a file, and it stands while its presenter holds a lock,
which ends with the page's kernel.
"""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import Field, ValidationError

from kit.core.errors import KitError
from kit.core.files import write_whole
from kit.core.frozen import Frozen
from kit.play.autosave import home


class Cue(Frozen):
    """`kind` says which of the projector's displays reads `details`."""

    presenter: str = Field(pattern="^[0-9a-f]{16}$")
    kind: str
    details: dict[str, Any]


def _file() -> Path:
    return home() / "projector" / "cue.json"


def _lock(presenter: str) -> FileLock:
    return FileLock(_file().with_name(f"{presenter}.lock"), timeout=0, thread_local=False)


def current() -> Cue | None:
    """The cue, if there is one and its presenter is still there."""
    try:
        cue = Cue.model_validate_json(_file().read_bytes())
        with suppress(Timeout), _lock(cue.presenter):
            return None
    except (OSError, ValidationError):
        return None
    return cue


def clear() -> None:
    """Send the projector back to the games."""
    _file().unlink(missing_ok=True)


class Presenter:
    """One page's hold on the projector. The last to `show` something has it."""

    def __init__(self) -> None:
        self._name = secrets.token_hex(8)
        self._lock = _lock(self._name)

    @property
    def presenting(self) -> bool:
        cue = current() if self._lock.is_locked else None
        return cue is not None and cue.presenter == self._name

    def show(self, kind: str, details: dict[str, Any]) -> None:
        cue = Cue(presenter=self._name, kind=kind, details=details)
        try:
            _file().parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
            write_whole(_file(), cue.model_dump_json().encode())
        except OSError as error:
            raise KitError(f"The projector cannot be told: {error.strerror}.") from None

    def stop(self) -> None:
        if self.presenting:
            clear()
        self._lock.release()
