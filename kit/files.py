"""Reading and writing users' files, and finding the kit's own."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

from kit.rules.errors import KitError

_PACKAGE = Path(__file__).parent
IN_CHECKOUT = not (_PACKAGE / "bundled").is_dir()
BUNDLED = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "bundled"  # holds notebooks/ and scenarios/
PART = ".part"  # ends the name of a file that is still being written
_WAITS = (0.02, 0.05, 0.1, 0.3)  # seconds


def too_large(name: str, most_bytes: int) -> KitError:
    return KitError(f"{name} is too large: the limit is {most_bytes / 1e6:g} MB.")


def as_text(content: bytes, name: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise KitError(
            f"{name} is not UTF-8 text. If it is the right file, save it again as UTF-8."
        ) from None


def start_of(path: Path, most_bytes: int) -> bytes:
    """One byte more than `most_bytes`, if the file is that long."""
    try:
        with path.open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise KitError(f"{path} cannot be read: {error.strerror}.") from None


def read_text(path: Path, most_bytes: int) -> str:
    if len(content := start_of(path, most_bytes)) > most_bytes:
        raise too_large(path.name, most_bytes)
    return as_text(content, path.name)


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that a crash leaves either the old one or the new one."""
    part = path.parent / f"{secrets.token_hex(8)}{PART}"
    try:
        with part.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(part, path)
    finally:
        with suppress(OSError):
            part.unlink()


def _replace(new: Path, old: Path) -> None:
    """Windows refuses for as long as the old file is being read, as an autosave is by the projector."""
    for wait in _WAITS:
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(wait)
    new.replace(old)
