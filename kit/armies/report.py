"""What `kit check` says of a roster, a squad or a CSV list, for which nobody has named a scenario."""

from pathlib import Path

from kit.armies import files, sheet
from kit.files import start_of
from kit.play import saves
from kit.play.game import Game
from kit.rules import words
from kit.rules.errors import KitError
from kit.scenario import Scenario, bundled, load


def _readers(path: Path) -> list[Scenario]:
    return [scenario for scenario in map(load, bundled()) if path.suffix.lower() in files.endings(scenario)]


def endings() -> list[str]:
    return list(dict.fromkeys(ending for name in bundled() for ending in files.endings(load(name))))


def is_list(path: Path) -> bool:
    if path.suffix.lower() != ".json":
        return bool(_readers(path))
    # Squad builders use the ending of a saved game too. Only a whole list is taken for one.
    try:
        content = start_of(path, sheet.MOST_BYTES)
    except KitError:
        return False
    return saves.KIND.encode() not in content and b'"faction"' in content.lower()


def checked(path: Path) -> str:
    """The report. If a unit needs correcting, or a new game would refuse the list, it is raised instead."""
    scenario, *others = _readers(path)
    if path.suffix.lower() in sheet.ENDINGS:
        text = files.sheet_text(start_of(path, sheet.MOST_BYTES), path.name)
        with files.about(path.name):
            scenario, *others = sheet.scenarios_for(text)
    draft = files.read_army(scenario, path)
    lines = [repr(draft)]
    if others:
        also = words.listed(other.title for other in others)
        lines.append(f"It fits {also} as well. A {sheet.SCENARIO} column would say which it is for.")
    try:
        _, faults = draft.foreseen(scenario, Game(scenario).view())
    except KitError as error:
        raise KitError("\n".join([f"{path.name}: {error}", *lines])) from None
    if faults and not draft.side_guessed:
        lines += ["To mend before the battle:", *(f"  {fault}" for fault in faults)]
    return "\n".join(lines)
