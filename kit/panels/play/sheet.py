"""The sheet that takes the next step's place on request: the log, the score, the forces and all else."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from typing import Any, Protocol

from kit.display.prompts import SideTab
from kit.display.scene import Handle, Shape
from kit.panels.play.armies import ArmiesView
from kit.panels.play.game_tab import GameTab
from kit.panels.play.scoreboard import ScoreTab
from kit.panels.play.side_tabs import SideTabView
from kit.panels.widgets import markup, parts, phase_strip
from kit.panels.widgets.live import Pane
from kit.play.seated_session import SeatedSession
from kit.rules.referee import TABLE

LOG, SCORE, TURN, MORE, ARMIES, GAME = "Log", "Score", "Turn", "Other choices", "Armies", "Game"


class Tab(Protocol):
    widget: Any

    def show(self) -> None: ...


class _Written:
    """A tab that is only text."""

    def __init__(self, classes: str, html: Callable[[], str]) -> None:
        self.widget, self._html = Pane(classes), html

    def show(self) -> None:
        self.widget.show(self._html())


class Sheet:
    """A tab is built when it is first opened. Only the open one holds anything of a viewer's secrets."""

    def __init__(
        self, session: SeatedSession, do: parts.Do, new_game: Callable[[bool], None], invite: parts.Callback
    ) -> None:
        self._session, self._do = session, do
        self.tab, self.phase = "", ""  # the open tab, if any, and the step that was asked about
        self._viewer, self._game = TABLE, session.game
        self._needed = session.needed  # a new throw closes the sheet, which hides the dice
        self._makers: dict[str, Callable[[], Tab]] = {
            LOG: partial(_Written, "kit-log", self._log),
            SCORE: partial(ScoreTab, session),
            TURN: partial(_Written, "kit-phases", self._phases),
            ARMIES: partial(ArmiesView, session, do),
            GAME: partial(GameTab, session, do, new_game, invite),
        }
        self._made: dict[str, Tab] = {}
        self._side_tab = SideTabView(session, do)
        self._tabs = Pane("kit-sheet-tabs", on_tap=lambda tab: do(partial(self.open, tab)))
        self._body = parts.box("kit-column kit-drawer", self._side_tab.widget)
        self.widget = parts.box("kit-column kit-sheet", self._tabs, self._body)

    @property
    def umpire(self) -> bool:
        return self._side_tab.umpire

    @property
    def piece(self) -> str:
        return self._side_tab.piece

    def open(self, tab: str, phase: str = "") -> None:
        self.tab, self.phase = tab, phase

    def close(self) -> None:
        self.tab = ""

    def select(self, piece: str | None) -> None:
        """Open the card of a piece that was tapped. A tap on nothing closes the sheet."""
        owners = [tab.title for tab in self._session.side_tabs() if any(c.piece == piece for c in tab.cards)]
        if not self.umpire:
            self.tab, self._side_tab.piece = (owners[0], piece or "") if owners else ("", "")

    def on_table(self, size: float) -> Iterator[Shape | Handle]:
        return self._side_tab.prompts.on_table(size)

    def show(self) -> None:
        session = self._session
        viewer = session.covered_for or session.viewer
        if viewer != self._viewer:  # what was open in private would be a tell
            self.close()
            self._forget(SCORE)
        if self.tab == GAME and session.game is not self._game:
            self.close()
        self._viewer, self._game = viewer, session.game
        own = {tab.title: tab for tab in self._side_tabs()} if self.tab else {}
        turn = [TURN] if session.game.scenario.rules.turn_order else []
        titles = [LOG, SCORE, *turn, *own, ARMIES, GAME]
        if self.tab not in titles or session.needed not in (None, self._needed):
            self.close()
        self._needed = session.needed
        self._tabs.show(
            "".join(_tab_button(title, title == self.tab) for title in titles) if self.tab else ""
        )
        self._side_tab.show(own.get(self.tab))
        if self.tab in self._makers and self.tab not in self._made:
            self._made[self.tab] = self._makers[self.tab]()
            self._body.children = (*self._body.children, self._made[self.tab].widget)
        for title, tab in self._made.items():
            parts.reveal(tab.widget, title == self.tab)
            if title == self.tab:
                tab.show()
            elif isinstance(tab, _Written):
                tab.widget.show("")
        parts.reveal(self.widget, bool(self.tab))

    def _forget(self, title: str) -> None:
        if tab := self._made.pop(title, None):
            self._body.children = [child for child in self._body.children if child is not tab.widget]
            parts.discard([tab.widget])

    def _side_tabs(self) -> Iterator[SideTab]:
        """The ruleset's own, after the next step's rarer choices."""
        if folded := tuple(prompt for prompt in self._session.prompts() if prompt.folded):
            yield SideTab(MORE, prompts=folded)
        yield from self._session.side_tabs()

    def _log(self) -> str:
        session = self._session
        return markup.log(session.game.chapters(session.viewer, session.at), session.game.scenario.rules.turn)

    def _phases(self) -> str:
        scenario = self._session.game.scenario
        order = scenario.rules.turn_order
        return phase_strip.explained(order.phases(scenario.settings) if order else (), self.phase)


def _tab_button(title: str, on: bool) -> str:
    return f'<button data-tap="{escape(title)}" class="{"kit-on" if on else ""}">{escape(title)}</button>'
