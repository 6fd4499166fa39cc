"""Checks of the arguments that programs pass to the kit's public functions."""

import os
from pathlib import Path
from typing import TypeVar

from kit.core.errors import KitError

T = TypeVar("T")


def _wrong(name: str, value: object, wanted: str) -> KitError:
    return KitError(f"'{name}' is {repr(value)[:60]}: it must be {wanted}.")


def flag(name: str, value: object) -> bool:
    """True or False. Text is refused, since Python takes "no" for true."""
    if value not in (True, False, None):
        raise _wrong(name, value, "True or False")
    return bool(value)


def instance(name: str, value: object, kind: type[T], wanted: str) -> T:
    if not isinstance(value, kind):
        raise _wrong(name, value, wanted)
    return value


def file_path(value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise _wrong("path", value, "the name of a file")
    return Path(value)
