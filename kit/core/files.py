"""Reading and writing users' files, and finding the kit's own."""

import errno
import os
import secrets
import stat
import time
from contextlib import suppress
from pathlib import Path

from kit.core.arguments import file_path
from kit.core.errors import KitError

_PACKAGE = Path(__file__).parents[1]
IN_CHECKOUT = not (_PACKAGE / "bundled").is_dir()
BUNDLED = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "bundled"  # holds notebooks/ and scenarios/
PART = ".part"  # ends the name of a file that is still being written
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_WAITS = (0.02, 0.05, 0.1, 0.3)  # seconds


def too_large(name: str, most_bytes: int) -> KitError:
    return KitError(f"{name} is too large: the limit is {most_bytes / 1e6:g} MB.")


def _no_path(path: Path) -> KitError:
    return KitError(f"{str(path)[:80]!r} cannot be a file's path.")


def as_text(content: bytes, name: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise KitError(
            f"{name} is not UTF-8 text. If it is the right file, save it again as UTF-8."
        ) from None


def start_of(path: Path, most_bytes: int) -> bytes:
    """A file's first `most_bytes` and one more, so that the caller can tell that it is too long."""
    try:
        with path.open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise KitError(f"{path} cannot be read: {error.strerror}.") from None
    except ValueError:
        raise _no_path(path) from None


def read_text(path: Path, most_bytes: int) -> str:
    if len(content := start_of(path, most_bytes)) > most_bytes:
        raise too_large(path.name, most_bytes)
    return as_text(content, path.name)


def save_file(path: object, content: bytes, what: str) -> None:
    """Write a file that a user named. `what` is a word for it, such as "game"."""
    target = file_path(path)
    try:
        write_whole(target, content)
    except ValueError:
        raise _no_path(target) from None
    except OSError as error:
        raise KitError(f"The {what} could not be saved to {path}: {error.strerror}.") from error


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that a crash or a full disk leaves either the old one or the new one.

    A link is followed, and a read-only file is refused. A device or a pipe is written to, never replaced.
    """
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        path.write_bytes(content)
        return
    if old and not (old.st_mode & _WRITABLE and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "It is read-only", str(path))
    target = path.resolve()
    part = target.parent / f"{secrets.token_hex(8)}{PART}"
    try:
        with part.open("xb") as file:
            if old:
                _copy_permissions(old, part)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(part, target)
    finally:
        with suppress(OSError):
            part.unlink()


def _copy_permissions(old: os.stat_result, new: Path) -> None:
    """Copy the owner and mode, as far as the disk and the user's rights allow."""
    if hasattr(os, "chown"):  # Windows does not
        with suppress(OSError):
            os.chown(new, old.st_uid, old.st_gid)
    with suppress(OSError):
        new.chmod(stat.S_IMODE(old.st_mode))


def _replace(new: Path, old: Path) -> None:
    """Rename with retries: Windows refuses while the old file is being read, as by the projector."""
    for wait in _WAITS:
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(wait)
    new.replace(old)
