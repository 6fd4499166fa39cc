"""Putting a saved variant where the club's start page lists it."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from kit.core.errors import KitError
from kit.core.files import write_whole

MOST_FILES = 200
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\w")  # Windows takes these for devices, whatever the ending


def file_name(title: str) -> str:
    """Letters, digits and hyphens alone, so that a title never becomes a path."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60] or "variant"
    return f"{stem}-variant.toml" if _DEVICE.fullmatch(stem) else f"{stem}.toml"


def scenario_files(folder: Path) -> dict[str, Path]:
    """By name. An address can only choose among these, so it never becomes a path."""
    found = sorted(folder.glob("*"), key=lambda path: path.name.casefold())
    return {
        path.name: path
        for path in found
        if path.suffix.lower() == ".toml" and path.is_file() and not path.name.startswith(".")
    }


class VariantFolder:
    """One page's access. Any tablet may have a page, so it replaces only a file that it wrote itself."""

    def __init__(self) -> None:
        self.path: Path | None = None  # set in club mode
        self._written: dict[Path, bytes] = {}

    def add(self, name: str, content: bytes) -> str:
        """The name that it was given, with a number if `name` was taken. Empty outside club mode."""
        if not self.path:
            return ""
        try:
            return self._write(self.path / name, content).name
        except OSError as error:
            raise KitError(f"It could not be put on the start page: {error.strerror}.") from None

    def _write(self, wanted: Path, content: bytes) -> Path:
        path, numbers = wanted, count(2)
        while not self._is_reusable(path, content):
            with suppress(FileExistsError):
                self._create(path, content)
                return path
            path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
        if path.read_bytes() != content:
            write_whole(path, content)
            self._written[path] = content
        return path

    def _is_reusable(self, path: Path, content: bytes) -> bool:
        """Whether it is this very variant already, or is as this page left it."""
        return (
            not path.is_symlink()
            and path.is_file()
            and path.read_bytes() in (content, self._written.get(path))
        )

    def _create(self, path: Path, content: bytes) -> None:
        if len(list(path.parent.glob("*.toml"))) >= MOST_FILES:
            raise KitError(f"It is not on the start page, whose limit is {MOST_FILES} files.")
        path.touch(exist_ok=False)  # so that two pages cannot take one name
        try:
            write_whole(path, content)
        except OSError:
            path.unlink()
            raise
        self._written[path] = content
