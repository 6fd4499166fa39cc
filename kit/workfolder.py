"""The user's copies of the notebooks and scenario files, and keeping them up to date."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from platformdirs import user_documents_path

from kit.core import files, words
from kit.core.errors import KitError

PATTERNS = ("notebooks/*.ipynb", "notebooks/maps/*", "scenarios/*.toml", "scenarios/*.schema.json")
RECORD = ".kit-copies.json"  # in the work folder: each file's fingerprint when it was copied
FIRST_RELEASE = Path(__file__).with_name("first_release.json")  # the record that release did not write


def work_folder(chosen: Path | None) -> Path:
    """The checkout, or else a folder of the user's. Copies there are added or refreshed, unless edited."""
    if files.IN_CHECKOUT and not chosen:
        return files.BUNDLED
    folder = (chosen or user_documents_path() / "scenario-kit").resolve()
    if folder == files.BUNDLED.resolve():
        return folder
    record = _read(folder / RECORD)
    for name, original in _originals():
        copy, newest = folder / name, fingerprint(original)
        if not copy.exists():
            _add(original, copy, folder)
        elif fingerprint(copy) != newest and is_unedited(folder, name):
            with suppress(OSError, KitError):  # the old one still works, and `newer_notice` names it
                files.write_whole(copy, original.read_bytes())
        if fingerprint(copy) == newest:
            record[name] = newest
    if record != _read(folder / RECORD):
        with suppress(OSError, KitError):  # without it, a copy is at worst kept as if edited
            files.write_whole(folder / RECORD, json.dumps(record, indent=1).encode())
    return folder


def is_unedited(folder: Path, name: str) -> bool:
    """Whether a file, such as "scenarios/evacuation.toml", is as some release of the kit copied it."""
    return fingerprint(folder / name) in (_read(folder / RECORD).get(name), _read(FIRST_RELEASE).get(name))


def newer_notice(folder: Path) -> str:
    """Names the kept copies whose originals have changed since they were made. Empty if there are none."""
    copied = _read(FIRST_RELEASE) | _read(folder / RECORD)
    behind = [
        name
        for name, original in _originals()
        if (folder / name).exists()
        and fingerprint(original) not in (copied.get(name), fingerprint(folder / name))
    ]
    if not behind:
        return ""
    return (
        f"The kit has a newer {words.listed(behind, 'and')}. Your own work in {folder} was kept, and is still used. "
        "To get a newer file, rename yours and start the kit again."
    )


def fingerprint(path: Path) -> str:
    """Changes when a file is edited. Line endings do not count, nor does running and saving a notebook."""
    try:
        content = path.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    except OSError:
        return ""
    if path.suffix == ".ipynb":
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):  # it is damaged
            content = json.dumps(_written_cells(content), sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()


def _written_cells(notebook: bytes) -> list[object]:
    """Running the last cell adds an empty one, so those are left out."""
    return [
        [cell["cell_type"], source, cell.get("attachments") or {}, cell["metadata"].get("tags", [])]
        for cell in json.loads(notebook)["cells"]
        if (source := "".join(cell["source"]).replace("\r\n", "\n").rstrip())
    ]


def _originals() -> Iterator[tuple[str, Path]]:
    for pattern in PATTERNS:
        for path in sorted(files.BUNDLED.glob(pattern)):
            yield path.relative_to(files.BUNDLED).as_posix(), path


def _add(original: Path, copy: Path, folder: Path) -> None:
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        files.write_whole(copy, original.read_bytes())  # half a copy would pass for an edited one
    except OSError as error:
        raise KitError(
            f"The notebooks cannot be copied to {folder}: {error.strerror}. Choose another place with --folder."
        ) from None


def _read(record: Path) -> dict[str, str]:
    """A record that is missing or damaged says nothing."""
    try:
        return dict(json.loads(record.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
