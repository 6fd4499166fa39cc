"""The organiser's desk: its tabs, the calls from the tables, and keeping up with the night."""

from datetime import datetime, timedelta
from functools import partial
from html import escape

from kit.core import words
from kit.core.errors import KitError
from kit.night import nights
from kit.night.records import Night
from kit.panels.desk import screen
from kit.panels.desk.nights import NightScreen
from kit.panels.desk.players import PlayersScreen
from kit.panels.desk.rulings import RulingsScreen
from kit.panels.desk.standings import StandingsScreen
from kit.panels.desk.styles import DeskStyles
from kit.panels.desk.table_state import since
from kit.panels.desk.tables import TablesScreen, calls
from kit.panels.desk.teaching import TeachingScreen
from kit.panels.desk.venue import Venue
from kit.panels.widgets import markup, parts
from kit.panels.widgets.bookmark import Bookmark
from kit.panels.widgets.form_pane import FormPane
from kit.panels.widgets.tab_poller import TabPoller

FORGOTTEN = timedelta(hours=18)  # a night so old has probably been left open
_HOME = '<a href="/" aria-label="Scenarios">‹</a>'  # noqa: RUF001


class Desk(parts.Panel):
    """It keeps nothing of the night itself, so any number can be open. `past` is a past night's id."""

    def __init__(self, venue: Venue, tab: str = "", past: int | None = None) -> None:
        self._tab, self._past, self._told = tab, past, ""
        self.form = FormPane(self._do, "kit-desk-page")
        given = self.form, venue, self._go
        self._night_screen = NightScreen(*given, self._look_at)
        self._screens: dict[str, screen.Screen] = {
            screen.TABLES: TablesScreen(*given),
            screen.PLAYERS: PlayersScreen(*given),
            screen.SCORES: StandingsScreen(*given),
            screen.RULINGS: RulingsScreen(*given),
            screen.TEACHING: TeachingScreen(*given),
            screen.NIGHT: self._night_screen,
        }
        poller = TabPoller(self.refresh)
        poller.watching = True
        place = Bookmark(lambda: {"tab": self._tab, "night": str(self._past or "")})
        super().__init__(parts.box("kit-whole", self.form, poller, place, DeskStyles()))
        self.add_class("kit-desk")
        self.refresh()

    def _do(self, deed: parts.Callback) -> None:
        def do() -> None:
            said = deed()
            self._told = markup.sentence(said, classes="kit-right") if isinstance(said, str) else ""

        if trouble := parts.trouble_with(do):
            self._told = markup.sentence(trouble, classes="kit-alert")
        self.refresh()

    def _go(self, tab: str) -> None:
        self._tab = tab

    def _look_at(self, past: int | None) -> None:
        self._past = past

    def refresh(self) -> None:
        if trouble := parts.trouble_with(self._draw):
            back = self.form.button("Back to tonight", partial(self._look_at, None)) if self._past else ""
            self.form.show(
                f"<nav>{_HOME}</nav><main>{markup.sentence(trouble, classes='kit-alert')}{back}</main>"
            )

    def _draw(self) -> None:
        night = nights.read(self._past) if self._past else nights.tonight()
        if not night:
            self._tab = screen.NIGHT
        elif self._tab not in self._screens:
            self._tab = screen.TABLES if night.round or night.draft else screen.PLAYERS
        tabs = "".join(
            self.form.button(tab, partial(self._go, tab), classes="kit-on" if tab == self._tab else "")
            for tab in self._screens
        )
        try:
            body = self._screens[self._tab].html(night) if night else self._night_screen.html(None)
        except KitError as error:  # the other tabs can still be reached
            body = markup.sentence(str(error), classes="kit-alert")
        self.form.show(
            f"<nav>{_HOME}{tabs if night else '<h1>Run a club night</h1>'}</nav>"
            f'<main class="kit-at-{self._tab.lower()}">{body}</main>'
            f'<aside role="status"><div>{self._told}</div>{self._news(night) if night else ""}</aside>'
        )

    def _news(self, night: Night) -> str:
        """What shows under every tab."""
        if night.ended:
            back = self.form.button("Close it", self._close)
            return f'<div class="kit-line-up"><p>This night has ended: {night.title}.</p>{back}</div>'
        lines = []
        if datetime.now() - night.started > FORGOTTEN:
            told = f"This is the night of {night.title}. To start another, end it under Night."
            lines.append(f"<div>{markup.sentence(told, classes='kit-offer')}</div>")
        for table, when in calls(night):
            who = escape(words.listed(filter(None, table.players)))
            answered = partial(table.game.change, called=None) if table.game else self.refresh
            button = self.form.button("Answered", answered, str(table.id))
            lines.append(
                f'<div class="kit-line-up kit-call"><p><b>Table {table.number} wants a ruling.</b> {who}, '
                f"waiting {since(when, datetime.now())}</p>{button}</div>"
            )
        return "".join(lines)

    def _close(self) -> None:
        self._past, self._tab = None, ""
