"""Missions as files: reading one that may still have problems, and keeping one in the scenarios folder."""

import json
import re
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from kit.core.errors import KitError
from kit.core.files import BUNDLED, read_text, save_file, write_whole
from kit.core.text import plain
from kit.play.variant_folder import VariantFolder, file_name, scenario_files
from kit.rulesets.custom import mission_file, templates
from kit.rulesets.custom.mission import Mission
from kit.scenario import variant_file
from kit.scenario.definition import MOST_BYTES

BACKUP, NOTEBOOK = ".bak", "mission"
_SCHEMA = "#:schema ./mission.schema.json\n"  # text editors read this line


def from_text(text: str, name: str) -> Mission:
    data = variant_file.parsed(text, name)
    if plain(str(data.get("ruleset", mission_file.CUSTOM))) != mission_file.CUSTOM:
        raise KitError(
            f'{name} is not a mission: its ruleset is not "{mission_file.CUSTOM}". '
            "To change a variant, use Rules on its scenario's own page."
        )
    return mission_file.from_data(data, name)


def read(path: Path) -> Mission:
    return from_text(read_text(path, MOST_BYTES), path.name)


@cache
def template(name: str) -> Mission:
    return read(templates.path(name))


def missions(folder: Path) -> dict[str, Mission]:
    """Those of a folder's files that the editor can open, by name."""
    found = {name: _read_once(path, path.stat().st_mtime_ns) for name, path in scenario_files(folder).items()}
    return {name: mission for name, mission in found.items() if mission}


@lru_cache(maxsize=500)
def _read_once(path: Path, written: int) -> Mission | None:
    with suppress(KitError):
        return read(path)
    return None


def keep(folder: Path, mission: Mission, before: str = "") -> str:
    """Write a mission, and give its file's name. It replaces the file `before` only if that has the same title.

    The replaced file is kept beside it, since it may hold comments or somebody else's changes.
    """
    content, old = mission_file.to_toml(mission).encode(), missions(folder).get(before)
    if not (old and old.header.title == mission.header.title):
        shelf = VariantFolder()
        shelf.path = folder
        return shelf.add(file_name(mission.header.title), content)
    path = folder / before
    try:
        if (was := path.read_bytes()) != content:
            by_hand = was != mission_file.to_toml(old).encode()
            write_whole(folder / f"{before}{'.by-hand' if by_hand else ''}{BACKUP}", was)
            write_whole(path, content)
    except OSError as error:
        raise KitError(f"It could not be put on the start page: {error.strerror}.") from None
    return before


def add_notebook(file: Path, title: str) -> Path | None:
    """Give a mission's file a notebook in the work folder, unless that name is taken by one that is not its own."""
    path, call = (
        file.parents[1] / "notebooks" / f"{file.stem}.ipynb",
        f"kit.load({f'../scenarios/{file.name}'!r})",
    )
    notebook = json.loads((BUNDLED / "notebooks" / f"{NOTEBOOK}.ipynb").read_text(encoding="utf-8"))
    heading, opening = notebook["cells"][:2]
    heading["source"][0] = "# " + re.sub(r"[^\w\s]|_", lambda sign: f"&#{ord(sign[0])};", title) + "\n"
    opening["source"] = [re.sub(r"kit\.load\([^()]*\)", lambda _: call, line) for line in opening["source"]]
    with suppress(OSError):
        if not path.exists():
            write_whole(path, json.dumps(notebook, indent=1).encode())
        return path if json.dumps(file.name)[1:-1].encode() in path.read_bytes() else None
    return None


def start(work_folder: Path, title: str, mission: Mission) -> tuple[Path, Path]:
    """Write a new mission's file and its notebook. Nothing is ever replaced."""
    if not re.search(r"\w", title):
        raise KitError("The name needs a letter or a digit.")
    mission = mission.headed(title=title)
    file = work_folder / "scenarios" / file_name(title)
    for path in (file, work_folder / "notebooks" / f"{file.stem}.ipynb"):
        if path.is_symlink() or path.exists():
            raise KitError(f"There is already a {path}. Choose another name.")
    save_file(file, (_SCHEMA + mission_file.to_toml(mission)).encode(), "mission")
    if not (notebook := add_notebook(file, mission.header.title)):
        raise KitError(f"{file} was written, but its notebook could not be.")
    return file, notebook
