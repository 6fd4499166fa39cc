"""The tabs beside the table: the log, the ruleset's drawers, army lists, and the autosaved games."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import ipywidgets as w

from kit.panels import markup, parts
from kit.panels.armies import ArmiesView
from kit.panels.live import Pane
from kit.panels.prompts import PromptList
from kit.panels.shelf import ShelfView
from kit.play.sitting import Sitting
from kit.rules.prompts import Card, Drawer
from kit.rules.referee import TABLE, may_see

LOG, ARMIES, GAMES = "Log", "Armies", "Games"


class Drawers:
    def __init__(self, sitting: Sitting, do: parts.Do) -> None:
        self._sitting, self._do = sitting, do
        self.tab, self.piece, self._viewer = LOG, "", TABLE
        self._drawer: Drawer | None = None
        titles = [LOG, *(drawer.title for drawer in sitting.drawers()), ARMIES, GAMES]
        self._tabs = parts.Chooser({title: title for title in titles}, self._choose_tab, "kit-tabs")
        self._log = Pane("kit-log")
        self._cards, self._filling = w.Dropdown(), False
        self._cards.observe(self._choose_card, "value")
        self.prompts = PromptList(self._act, do)
        self._umpire = Pane(html=markup.sentence(_UMPIRE))
        self._armies, self._shelf = ArmiesView(sitting, do), ShelfView(sitting, do)
        body = parts.box(
            "kit-column kit-drawer",
            self._log,
            self._cards,
            self._umpire,
            self.prompts.widget,
            self._armies.widget,
            self._shelf.widget,
        )
        self.widget = parts.box("kit-column kit-drawers", self._tabs.widget, body)

    @property
    def umpire(self) -> bool:
        """Whether drags are the umpire's."""
        return self._drawer is not None and self._drawer.umpire

    def select(self, piece: str | None) -> None:
        """Open the card of a piece that was tapped. A tap on nothing goes back to the log."""
        owners = [d.title for d in self._sitting.drawers() if any(card.piece == piece for card in d.cards)]
        if not self.umpire:
            self.tab, self.piece = (owners[0], piece or "") if owners else (LOG, "")

    def show(self) -> None:
        sitting, before = self._sitting, self._drawer
        if self._viewer not in (TABLE, sitting.viewer):  # a piece tapped in private would be a tell
            self.tab, self.piece = LOG, ""
        self._viewer = sitting.viewer
        drawers = sitting.drawers() if self.tab not in (LOG, ARMIES, GAMES) else []
        self._drawer = drawer = next((drawer for drawer in drawers if drawer.title == self.tab), None)
        card = self._card(before, drawer)
        self.piece = card.piece if card else ""
        self._filling = True
        self._cards.options = [(each.title, each.piece) for each in drawer.cards] if drawer else []
        self._cards.value = self.piece or None
        self._filling = False
        prompts = [*(card.prompts if card else ()), *(drawer.prompts if drawer else ())]
        self.prompts.show(
            [p for p in prompts if may_see(sitting.viewer, p.secret_to)], sitting.viewer, sitting.turn
        )
        self._log.show(
            markup.log(sitting.game.chapters(sitting.viewer, sitting.at), sitting.game.scenario.rules.turn)
        )
        self._armies.show(self.tab == ARMIES)
        self._shelf.show(self.tab == GAMES)
        self._tabs.show(self.tab)
        parts.reveal(self._log, self.tab == LOG)
        parts.reveal(self._cards, card is not None)
        parts.reveal(self._umpire, self.umpire)

    def _card(self, before: Drawer | None, drawer: Drawer | None) -> Card | None:
        """The chosen card. One that was just added or renamed is chosen in its place."""
        if not drawer or not drawer.cards:
            return None
        known = {card.piece for card in before.cards} if before and before.title == drawer.title else None
        new = [card for card in drawer.cards if known is not None and card.piece not in known]
        chosen = [card for card in drawer.cards if card.piece == self.piece]
        return [*new, *chosen, *drawer.cards][0]

    def _choose_tab(self, tab: str) -> None:
        self._do(partial(setattr, self, "tab", tab))

    def _choose_card(self, change: dict[str, Any]) -> None:
        if not self._filling:
            self._do(partial(setattr, self, "piece", change["new"]))

    def _act(self, action: str, args: Mapping[str, Any]) -> None:
        self._sitting.act(action, args, self.umpire)


_UMPIRE = (
    "While this tab is open, you can drag any piece anywhere. "
    "Every edit, and every rule that it sets aside, is written in the log."
)
