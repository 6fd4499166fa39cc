"""The club's codes, which outlast a restart, and the limit on guessing them."""

import secrets
import time
from collections.abc import Callable
from pathlib import Path

from pydantic import Field

from kit.core.errors import KitError
from kit.core.files import write_whole
from kit.core.frozen import Frozen
from kit.play.autosave import home
from kit.play.visitors import new_code

LENGTH = 10  # 45 bits
MOST_WRONG, WINDOW_SECONDS = 5, 60


class Codes(Frozen):
    join: str = Field(default_factory=lambda: new_code(LENGTH), min_length=LENGTH)
    organiser: str = Field(default_factory=lambda: new_code(LENGTH), min_length=LENGTH)
    cookie_key: str = Field(default_factory=lambda: secrets.token_hex(32), min_length=64)


def _file() -> Path:
    return home() / "club" / "codes.json"


def kept() -> Codes:
    """The same as last time, if there was one."""
    try:
        return Codes.model_validate_json(_file().read_bytes())
    except (OSError, ValueError):
        return _keep(Codes())


def renewed() -> Codes:
    """New codes to join and to organise. Devices that are in stay in."""
    return _keep(Codes(cookie_key=kept().cookie_key))


def _keep(codes: Codes) -> Codes:
    try:
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().touch(mode=0o600)
        write_whole(_file(), codes.model_dump_json().encode())
    except OSError as error:
        raise KitError(f"The club's codes cannot be kept in {_file().parent}: {error.strerror}.") from error
    return codes


class Guesses:
    """The wrong codes that each network address has lately given."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._wrong = clock, list[tuple[float, str]]()

    def note(self, address: str) -> None:
        self._wrong.append((self._clock(), address))

    def too_many(self, address: str) -> bool:
        self._wrong = [guess for guess in self._wrong if self._clock() - guess[0] < WINDOW_SECONDS]
        return sum(who == address for _, who in self._wrong) >= MOST_WRONG
