"""The tabs beside the table: the log, the ruleset's drawers, army lists, and the autosaved games."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import ipywidgets as w

from kit.display.prompts import Card, SideTab
from kit.panels.play.armies import ArmiesView
from kit.panels.play.prompts import PromptList
from kit.panels.play.saved_games import SavedGamesView
from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.play.session import Session
from kit.rules.referee import TABLE, may_see

LOG, ARMIES, GAMES = "Log", "Armies", "Games"


class SideTabs:
    def __init__(self, session: Session, do: parts.Do) -> None:
        self._session, self._do = session, do
        self.tab, self.piece, self._viewer = LOG, "", TABLE
        self._side_tab: SideTab | None = None
        titles = [LOG, *(side_tab.title for side_tab in session.side_tabs()), ARMIES, GAMES]
        self._tabs = parts.Chooser({title: title for title in titles}, self._choose_tab, "kit-tabs")
        self._log = Pane("kit-log")
        self._cards, self._filling = w.Dropdown(), False
        self._cards.observe(self._choose_card, "value")
        self.prompts = PromptList(self._act, do)
        self._umpire = Pane(html=markup.sentence(_UMPIRE))
        self._armies, self._saved_games = ArmiesView(session, do), SavedGamesView(session, do)
        body = parts.box(
            "kit-column kit-drawer",
            self._log,
            self._cards,
            self._umpire,
            self.prompts.widget,
            self._armies.widget,
            self._saved_games.widget,
        )
        self.widget = parts.box("kit-column kit-drawers", self._tabs.widget, body)

    @property
    def umpire(self) -> bool:
        """Whether drags are the umpire's."""
        return self._side_tab is not None and self._side_tab.umpire

    def select(self, piece: str | None) -> None:
        """Open the card of a piece that was tapped. A tap on nothing goes back to the log."""
        owners = [d.title for d in self._session.side_tabs() if any(card.piece == piece for card in d.cards)]
        if not self.umpire:
            self.tab, self.piece = (owners[0], piece or "") if owners else (LOG, "")

    def show(self) -> None:
        session, before = self._session, self._side_tab
        if self._viewer not in (TABLE, session.viewer):  # a piece tapped in private would be a tell
            self.tab, self.piece = LOG, ""
        self._viewer = session.viewer
        side_tabs = session.side_tabs() if self.tab not in (LOG, ARMIES, GAMES) else []
        self._side_tab = side_tab = next(
            (side_tab for side_tab in side_tabs if side_tab.title == self.tab), None
        )
        card = self._card(before, side_tab)
        self.piece = card.piece if card else ""
        self._filling = True
        self._cards.options = [(each.title, each.piece) for each in side_tab.cards] if side_tab else []
        self._cards.value = self.piece or None
        self._filling = False
        prompts = [*(card.prompts if card else ()), *(side_tab.prompts if side_tab else ())]
        self.prompts.show(
            [p for p in prompts if may_see(session.viewer, p.secret_to)], session.viewer, session.turn
        )
        self._log.show(
            markup.log(session.game.chapters(session.viewer, session.at), session.game.scenario.rules.turn)
        )
        self._armies.show(self.tab == ARMIES)
        self._saved_games.show(self.tab == GAMES)
        self._tabs.show(self.tab)
        parts.reveal(self._log, self.tab == LOG)
        parts.reveal(self._cards, card is not None)
        parts.reveal(self._umpire, self.umpire)

    def _card(self, before: SideTab | None, side_tab: SideTab | None) -> Card | None:
        """The chosen card. One that was just added or renamed is chosen in its place."""
        if not side_tab or not side_tab.cards:
            return None
        known = {card.piece for card in before.cards} if before and before.title == side_tab.title else None
        new = [card for card in side_tab.cards if known is not None and card.piece not in known]
        chosen = [card for card in side_tab.cards if card.piece == self.piece]
        return [*new, *chosen, *side_tab.cards][0]

    def _choose_tab(self, tab: str) -> None:
        self._do(partial(setattr, self, "tab", tab))

    def _choose_card(self, change: dict[str, Any]) -> None:
        if not self._filling:
            self._do(partial(setattr, self, "piece", change["new"]))

    def _act(self, action: str, args: Mapping[str, Any]) -> None:
        self._session.act(action, args, self.umpire)


_UMPIRE = (
    "While this tab is open, you can drag any piece anywhere. "
    "Every edit, and every rule that it sets aside, is written in the log."
)
