"""The kernel's side of a club page: what its address asks for."""

import asyncio
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl

from kit.club import codes, menu
from kit.panels import Page
from kit.panels.desk.panel import Desk
from kit.panels.desk.venue import Offer, Venue
from kit.panels.play.projector import Projector
from kit.panels.widgets import parts
from kit.panels.widgets.bookmark import Bookmark
from kit.panels.widgets.deferred import Deferred
from kit.play import visitors
from kit.play.autosave import GAME_ID
from kit.public import Scenario, load


def _asked(name: str) -> str:
    return dict(parse_qsl(os.environ.get("QUERY_STRING", ""))).get(name, "")


def variant() -> Scenario:
    return load(menu.variant_files(Path.cwd().parent)[_asked("variant")])  # a kernel starts in notebooks/


def when_opened(page: Page, part: str) -> Deferred:
    return Deferred(lambda: getattr(page, part))


def bookmark(page: Page) -> Bookmark:
    """Go back to the game that the address names, and keep the address naming the game on screen."""
    page.variant_folder.path = Path.cwd().parent / "scenarios"  # a saved variant is then on the start page
    session = page.session

    def go_back() -> None:
        session.may_resume = False  # the last game may be somebody else's, and the start page lists it
        for name, sit in (("game", session.resume), ("watch", session.follow)):
            if GAME_ID.fullmatch(_asked(name)) and session.saved_games.stamp(_asked(name)):
                sit(_asked(name))
        if _asked("umpire") and session.seated and session.visitor.organiser:
            session.umpire(True)
        page.follow_game()

    def place() -> dict[str, str]:
        query = {"game": "", "watch": "", "umpire": "1" if session.umpiring else ""}
        return query | {"watch" if session.following else "game": session.game.id}

    session.complain(parts.trouble_with(go_back))
    if "play" in vars(page):  # an edited notebook may have built it
        page.play.refresh()
    _build_ahead(page, "play" if _asked("game") or _asked("watch") else "briefing")
    return Bookmark(place)


def _build_ahead(page: Page, part: str) -> None:
    """Build the likeliest screen just after the last cell, while the browser is still starting Voila."""
    with suppress(RuntimeError):  # outside a kernel, there is no loop
        asyncio.get_running_loop().call_later(0.02, parts.trouble_with, lambda: getattr(page, part))


def projector() -> Projector:
    return Projector(stay_on=_asked("game"), venue=_venue())


def desk() -> Desk:
    past = _asked("night")
    return Desk(_venue(), _asked("tab"), int(past) if re.fullmatch("[0-9]{1,9}", past) else None)


def _venue() -> Venue:
    folder = Path.cwd().parent

    def offers() -> list[Offer]:
        cards = (*menu.scenarios(), *menu.variants(folder))
        return [Offer(card.link, card.scenario, card.game) for card in cards if card.scenario]

    link = partial(menu.game_link, folder=folder)
    return Venue(offers, link, visitors.here().address, lambda: codes.kept().join)
