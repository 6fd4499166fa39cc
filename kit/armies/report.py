"""What `kit check` prints for an army list, whose scenario it has to work out."""

from pathlib import Path

from kit.armies import files, sheet
from kit.armies.sheet_rows import SCENARIO
from kit.core import words
from kit.core.errors import KitError
from kit.core.files import start_of
from kit.play import saves
from kit.play.game import Game
from kit.scenario.definition import Scenario, bundled, load


def _readers(path: Path) -> list[Scenario]:
    return [scenario for scenario in map(load, bundled()) if path.suffix.lower() in files.endings(scenario)]


def endings() -> list[str]:
    return list(dict.fromkeys(ending for name in bundled() for ending in files.endings(load(name))))


def _start(path: Path) -> bytes:
    try:
        return start_of(path, sheet.MOST_BYTES)
    except KitError:
        return b""  # whatever reads it next says why it cannot


def _marked(path: Path) -> list[Scenario]:
    """The readers whose format's mark is in the file."""
    content = _start(path).lower()
    formats = ((scenario, files.format_of(scenario, path.name)) for scenario in _readers(path))
    return [scenario for scenario, own in formats if own and own.mark and own.mark in content]


def is_list(path: Path) -> bool:
    ending = path.suffix.lower()
    if ending == ".json":
        # List builders use the ending of a saved game too.
        content = _start(path)
        is_one = _marked(path) or b'"faction"' in content.lower() or files.is_pasted(content)
        return saves.KIND.encode() not in content and bool(is_one)
    if ".toml" in map(str.lower, path.suffixes) or not ending:
        return bool(_readers(path))
    is_text = ending == files.TEXT and len(path.suffixes) == 1 and path.is_file()
    return bool(_readers(path)) or is_text or files.is_pasted(_start(path))


def checked(path: Path) -> str:
    """The report. If a unit needs correcting, or a new game would refuse the list, it is raised instead."""
    readers = _readers(path)
    if not readers or (path.suffix.lower() == ".json" and files.is_pasted(_start(path))):
        raise KitError(f"{path.name}: {files.which_export(map(load, bundled()))}")
    unmarked = [each for each in readers if not ((own := files.format_of(each, path.name)) and own.mark)]
    scenario = (_marked(path) or unmarked or readers)[0]
    others: list[Scenario] = []
    if path.suffix.lower() in sheet.ENDINGS:
        text = files.sheet_text(start_of(path, sheet.MOST_BYTES), path.name)
        with files.naming_file(path.name):
            try:
                scenario, *others = sheet.scenarios_for(text)
            except sheet.NoHeader:
                if not files.is_pasted(text.encode()):
                    raise
                raise KitError(files.which_export(readers)) from None
    draft = files.read_army(scenario, path)
    lines = [repr(draft)]
    if others:
        also = words.listed(other.title for other in others)
        lines.append(f"It fits {also} as well. A {SCENARIO} column would say which it is for.")
    try:
        _, faults = draft.dry_run(scenario, Game(scenario).view())
    except KitError as error:
        raise KitError("\n".join([f"{path.name}: {error}", *lines])) from None
    if faults and not draft.side_guessed:
        lines += ["To mend before the battle:", *(f"  {fault}" for fault in faults)]
    return "\n".join(lines)
