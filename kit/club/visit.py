"""The kernel's side of a club page: what its address asks for."""

import asyncio
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl

from kit.club import codes, menu
from kit.panels import Designer, Page
from kit.panels.desk.panel import Desk
from kit.panels.desk.venue import Offer, Venue
from kit.panels.play.projector import Projector
from kit.panels.widgets import parts
from kit.panels.widgets.bookmark import Bookmark
from kit.panels.widgets.deferred import Deferred
from kit.play import visitors
from kit.play.autosave import GAME_ID
from kit.public import Scenario, as_public, load
from kit.rulesets.custom.mission_file import CUSTOM


def _query() -> dict[str, str]:
    return dict(parse_qsl(os.environ.get("QUERY_STRING", "")))


def _asked(name: str) -> str:
    return _query().get(name, "")


def variant() -> Scenario:
    return load(menu.variant_files(Path.cwd().parent)[_asked("variant")])  # a kernel starts in notebooks/


def mission() -> Scenario:
    return as_public(menu.asked_for(Path.cwd().parent, CUSTOM, _query()))


def designer() -> Designer:
    return Designer(Path.cwd().parent / "scenarios", _asked("start"))


def stay() -> Bookmark:
    """Keeps the page's kernel alive. A reload goes back to the draft, and not to what it started from."""
    return Bookmark(lambda: {"start": ""})


def when_opened(page: Page, part: str) -> Deferred:
    return Deferred(lambda: getattr(page, part))


def bookmark(page: Page) -> Bookmark:
    """Go back to the game that the address names, and keep the address naming the game on screen."""
    session = page.session
    if session.visitor.organiser or not page.scenario.mission:
        page.variant_folder.path = (
            Path.cwd().parent / "scenarios"
        )  # a saved variant is then on the start page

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
        own = [Offer(card.link, card.scenario, card.game) for card in cards if card.scenario]
        more = (Offer(card.link, load(card.file), card.game) for card in menu.templates())
        return [*own, *(offer for offer in more if offer.scenario.title not in {c.title for c in cards})]

    link = partial(menu.game_link, folder=folder)
    return Venue(offers, link, visitors.here().address, lambda: codes.kept().join)
