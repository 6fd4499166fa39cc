"""Missions as files: reading one that may still have problems, and keeping one in the scenarios folder."""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from kit.core.errors import KitError
from kit.core.files import read_text, write_whole
from kit.core.text import plain
from kit.play.variant_folder import VariantFolder, file_name, scenario_files
from kit.rulesets.custom import mission_file, templates
from kit.rulesets.custom.mission import Mission
from kit.scenario import variant_file
from kit.scenario.definition import MOST_BYTES

BACKUP = ".bak"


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
