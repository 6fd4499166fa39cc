"""Reading users' files, and finding the kit's own."""

from pathlib import Path

from kit.rules.errors import KitError

_PACKAGE = Path(__file__).parent
IN_CHECKOUT = not (_PACKAGE / "bundled").is_dir()
BUNDLED = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "bundled"  # holds notebooks/ and scenarios/


def too_large(name: str, most_bytes: int) -> KitError:
    return KitError(f"{name} is too large: the limit is {most_bytes / 1e6:g} MB.")


def as_text(content: bytes, name: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise KitError(
            f"{name} is not UTF-8 text. If it is the right file, save it again as UTF-8."
        ) from None


def read_text(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except OSError as error:
        raise KitError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > most_bytes:
        raise too_large(path.name, most_bytes)
    return as_text(content, path.name)
