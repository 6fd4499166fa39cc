"""A ruleset's own tabs of the sheet, such as Units, Terrain and Umpire."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import ipywidgets as w

from kit.display.prompts import Card, SideTab
from kit.panels.play.prompts import PromptList
from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.play.session import Session
from kit.rules.referee import may_see

_UMPIRE = (
    "While this tab is open, you can drag any piece anywhere. "
    "Every edit, and every rule that it sets aside, is written in the log."
)


class SideTabView:
    """Shows one of them at a time, or none."""

    def __init__(self, session: Session, do: parts.Do) -> None:
        self._session, self._do = session, do
        self.piece = ""  # whose card is open
        self._tab: SideTab | None = None
        self._cards, self._filling = w.Dropdown(), False
        self._cards.observe(self._choose_card, "value")
        self.prompts = PromptList(self._act, do)
        self._umpire = Pane(html=markup.sentence(_UMPIRE))
        self.widget = parts.column(self._cards, self._umpire, self.prompts.widget)

    @property
    def umpire(self) -> bool:
        """Whether drags are the umpire's."""
        return self._tab is not None and self._tab.umpire

    def show(self, tab: SideTab | None) -> None:
        session, card = self._session, self._card(self._tab, tab)
        self._tab, self.piece = tab, card.piece if card else ""
        self._filling = True
        self._cards.options = [(each.title, each.piece) for each in tab.cards] if tab else []
        self._cards.value = self.piece or None
        self._filling = False
        prompts = [*(card.prompts if card else ()), *(tab.prompts if tab else ())]
        self.prompts.show(
            [p for p in prompts if may_see(session.viewer, p.secret_to)], session.viewer, session.turn
        )
        parts.reveal(self._cards, card is not None)
        parts.reveal(self._umpire, self.umpire)

    def _card(self, before: SideTab | None, tab: SideTab | None) -> Card | None:
        """The chosen card. One that was just added or renamed is chosen in its place."""
        if not tab or not tab.cards:
            return None
        known = {card.piece for card in before.cards} if before and before.title == tab.title else None
        new = [card for card in tab.cards if known is not None and card.piece not in known]
        chosen = [card for card in tab.cards if card.piece == self.piece]
        return [*new, *chosen, *tab.cards][0]

    def _choose_card(self, change: dict[str, Any]) -> None:
        if not self._filling:
            self._do(partial(setattr, self, "piece", change["new"]))

    def _act(self, action: str, args: Mapping[str, Any]) -> None:
        self._session.act(action, args, self.umpire)
