"""The kernel's side of a club page: what its address asks for."""

import os
from pathlib import Path
from urllib.parse import parse_qsl

from kit.club.menu import variant_files
from kit.panels import Page
from kit.panels.bookmark import Bookmark
from kit.panels.projector import Projector
from kit.play.latest import GAME_ID
from kit.scenario import Scenario, load


def _asked(name: str) -> str:
    return dict(parse_qsl(os.environ.get("QUERY_STRING", ""))).get(name, "")


def variant() -> Scenario:
    return load(variant_files(Path.cwd().parent)[_asked("variant")])  # a kernel starts in notebooks/


def bookmark(page: Page) -> Bookmark:
    """Go back to the game that the address names, and keep the address naming the game on screen."""
    page.variant_folder.path = Path.cwd().parent / "scenarios"  # a saved variant is then on the start page
    sitting = page.play.sitting

    def go_back() -> None:
        sitting.may_resume = False  # the last game may be somebody else's, and the start page lists it
        for name, sit in (("game", sitting.resume), ("watch", sitting.follow)):
            if GAME_ID.fullmatch(_asked(name)) and sitting.shelf.stamp(_asked(name)):
                sit(_asked(name))

    def place() -> dict[str, str]:
        return {"game": "", "watch": ""} | {"watch" if sitting.following else "game": sitting.game.id}

    page.play.do(go_back)
    return Bookmark(place)


def projector() -> Projector:
    return Projector(stay_on=_asked("game"))
