"""The big screen. It shows what a page has cued, or else the night, or else the autosaves in their public view."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from kit.core.errors import KitError
from kit.night import nights
from kit.night.records import LATEST_GAME, Night, Table
from kit.panels.desk.big_screen import BigScreen
from kit.panels.desk.styles import DeskStyles
from kit.panels.desk.table_state import TableState
from kit.panels.desk.venue import Venue
from kit.panels.learn import slides
from kit.panels.learn.slides import Slide
from kit.panels.widgets import markup, parts, phase_strip
from kit.panels.widgets.bookmark import Bookmark
from kit.panels.widgets.chart import ChartView
from kit.panels.widgets.live import Pane
from kit.panels.widgets.tab_poller import TabPoller
from kit.panels.widgets.table import TableView
from kit.play import projection
from kit.play.autosave import AutosaveVersion, SavedGames, newest_first
from kit.play.game import Game
from kit.rules.referee import TABLE
from kit.scenario.definition import Scenario

DWELL_SECONDS = 20  # before it turns back to a game that it left, so that two tables do not make it flicker
# How each kind of cue becomes a slide.
DISPLAYS: dict[str, Callable[[dict[str, Any]], tuple[Scenario, Slide]]] = {slides.CUE: slides.of_cue}


class Projector(parts.Panel):
    """Shows the game that was last played, of any scenario, or stays on the one whose id is `stay_on`.

    During a night, and with no `stay_on`, the desk says what it shows.
    """

    def __init__(
        self, stay_on: str = "", clock: Callable[[], float] = time.monotonic, venue: Venue | None = None
    ) -> None:
        self._hall = BigScreen(venue)
        self._night: Night | None = None  # while the desk decides
        self._table: Table | None = None  # if it has chosen one
        self._stay_on, self._clock = stay_on, clock
        self._shown: AutosaveVersion | None = None
        self._seen: set[str] = set()
        self._unreadable: set[AutosaveVersion] = set()
        self._unplayed: set[AutosaveVersion] = set()
        self._since = 0.0
        self._cue: projection.Cue | None = None
        self._views: dict[tuple[str, ...], tuple[TableView, ChartView]] = {}  # by the sides' names
        self._headline, self._strip, self._words = Pane("kit-headline"), Pane("kit-strip"), Pane("kit-words")
        self._notice, self._room, self._charts = Pane("kit-notice"), parts.box("kit-room"), parts.column()
        self._button = parts.button("", partial(self._do, self._pressed))
        tab_poller = TabPoller(partial(self._do, lambda: None))
        tab_poller.watching = True
        self._app = parts.box(
            "kit-app",
            parts.box("kit-bar", self._headline, self._button),
            self._strip,
            self._room,
            parts.box("kit-column kit-aside", self._words, self._charts),
        )
        unseen = DeskStyles(), tab_poller, Bookmark(lambda: {"game": self._stay_on})
        super().__init__(parts.box("kit-whole", self._app, self._hall.widget, self._notice, *unseen))
        self.add_class("kit-projector")
        self._do(lambda: None)

    def _do(self, callback: Callable[[], None]) -> None:
        notice = parts.trouble_with(callback) or parts.trouble_with(self._look)
        if not (self._shown or self._cue or self._night or notice):
            notice = (
                "That game cannot be found on this computer."
                if self._stay_on
                else "No game yet. Begin one on any screen, and it will appear here."
            )
        self._notice.show(markup.sentence(notice))
        parts.reveal(self._notice, bool(notice))
        stay = "Follow the latest game" if self._stay_on else "Stay on this game"
        self._button.description = "Back to the games" if self._cue else stay
        parts.reveal(self._button, bool(self._shown or self._stay_on or self._cue) and not self._night)
        whole_night = bool(self._night and not self._table)
        parts.reveal(self._hall.widget, whole_night)
        parts.reveal(self._app, not whole_night)

    def _pressed(self) -> None:
        if self._cue:
            projection.clear()
            return
        self._stay_on = self._shown.id if self._shown and not self._stay_on else ""
        self._seen.clear()

    def _wanted(self) -> list[AutosaveVersion]:
        games = [saved for saved in newest_first() if saved not in self._unreadable]
        if held := self._table.game_id if self._table else self._stay_on:
            return [saved for saved in games if saved.id == held]
        if self._shown and self._clock() - self._since < DWELL_SECONDS:
            return [saved for saved in games if saved.id == self._shown.id or saved.id not in self._seen]
        return games

    def _look(self) -> None:
        cue = projection.current()
        if cue != self._cue:
            self._cue, self._shown = cue, None
            if cue:
                self._show(*DISPLAYS[cue.kind](cue.details))
            else:
                self._blank()
        self._ask_the_desk()
        if self._night and not self._table:
            self._hall.show(self._night)
        elif not cue:
            self._look_at_games()

    def _ask_the_desk(self) -> None:
        night, was = None, self._table
        with suppress(KitError):  # the desk says what is wrong with the nights
            night = None if self._cue or self._stay_on else nights.on_show()
        self._night = night = night if night and night.projected != LATEST_GAME else None
        chosen = (
            (table for table in night.current if str(table.number) == night.projected) if night else iter(())
        )
        self._table = next(chosen, None)
        if self._table != was:
            self._shown = None

    def _look_at_games(self) -> None:
        """A game in which nothing has been played is shown only for want of any other."""
        wanted = self._wanted()
        for saved in wanted:
            if saved not in self._unplayed and self._turn_to(saved, only_if_played=True):
                return
        for saved in wanted:
            if saved in self._unplayed and self._turn_to(saved, only_if_played=False):
                return

    def _turn_to(self, saved: AutosaveVersion, only_if_played: bool) -> bool:
        if saved == self._shown:
            return True
        try:
            game = SavedGames(saved.ruleset).read(saved.id)
        except KitError:
            self._unreadable.add(saved)  # until it is next written
            return False
        if only_if_played and not (game.steps or game.undone):
            self._unplayed.add(saved)
            return False
        if not self._shown or saved.id != self._shown.id:
            self._since = self._clock()
        self._seen.add(saved.id)
        self._shown = saved
        slide = _of_game(game)
        players = TableState.of(self._table).players() if self._table else ""
        self._show(game.scenario, slide._replace(reading=players + slide.reading))
        return True

    def _blank(self) -> None:
        for pane in (self._headline, self._strip, self._words):
            pane.show("")
        self._room.children = self._charts.children = ()

    def _show(self, scenario: Scenario, slide: Slide) -> None:
        if scenario.sides not in self._views:
            self._views[scenario.sides] = TableView(scenario.sides), ChartView(scenario.sides, 220)
        table, chart = self._views[scenario.sides]
        table.show(replace(slide.scene, handles=()))
        chart.show(slide.chart)
        self._room.children, self._charts.children = (table,), (chart.widget,)
        self._headline.show(slide.headline)
        self._strip.show(slide.strip)
        title = markup.sentence(
            f"Table {self._table.number}: {scenario.title}" if self._table else scenario.title,
            classes="kit-title",
        )
        self._words.show(title + slide.reading + slide.task + slide.result)


def _of_game(game: Game) -> Slide:
    scenario, view, ledger = game.scenario, game.view(TABLE), game.score(TABLE)
    order, settings = scenario.rules.turn_order, scenario.settings
    return Slide(
        markup.headline(game.status(TABLE), ledger, game.over),
        phase_strip.strip(order.phases(settings), order.go(settings, view), scenario.sides) if order else "",
        scenario.rules.scene(settings, view),
        markup.sentence(ledger.verdict if game.over else "", classes="kit-verdict"),
        result=f'<div class="kit-log">{markup.log(game.chapters(TABLE), scenario.rules.turn)}</div>',
    )
