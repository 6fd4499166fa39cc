"""The autosaved games: the offer to resume the latest, and the list of them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.play.autosave import GameSummary
from kit.play.session import Session

LISTED = 8


def _buttons(session: Session, do: parts.Do, kept: GameSummary, classes: str = "") -> list[Any]:
    resume = parts.button("Resume", partial(do, partial(session.resume, kept.id)), classes)
    return [resume, parts.button("Watch", partial(do, partial(session.follow, kept.id)))]


def _told(kept: GameSummary) -> str:
    return f"{kept.status}, saved {kept.when:%d %b at %H:%M}."


class _Redrawn:
    """A box that is rebuilt when its games change."""

    def __init__(self, session: Session, do: parts.Do, classes: str) -> None:
        self._session, self._do = session, do
        self._games: list[GameSummary] | None = None
        self.widget = parts.box(classes)

    def _draw(self, games: list[GameSummary] | None, children: Callable[[], list[Any]]) -> None:
        parts.reveal(self.widget, games is not None)
        if games != self._games:
            old, self._games = self.widget.children, games
            self.widget.children = [] if games is None else children()
            parts.discard(old)


class Offer(_Redrawn):
    """Shown over a game that has not begun, when an earlier one can be resumed."""

    def __init__(self, session: Session, do: parts.Do) -> None:
        super().__init__(session, do, "kit-column")

    def show(self) -> bool:
        """Whether there is an offer."""
        game = self._session.game
        fresh = self._session.may_resume and not (game.steps or game.undone or self._session.following)
        latest = (
            [kept for kept in self._session.saved_games.recent(2) if kept.id != game.id][:1] if fresh else []
        )
        self._draw(latest or None, lambda: self._offer(latest[0]))
        return bool(latest)

    def _offer(self, kept: GameSummary) -> list[Any]:
        no = parts.button(
            "No, start afresh", partial(self._do, partial(setattr, self._session, "may_resume", False))
        )
        text = Pane(html=markup.sentence(f"Your last game is safe. {_told(kept)}"))
        return [text, parts.row(*_buttons(self._session, self._do, kept, "kit-main"), no)]


class SavedGamesView(_Redrawn):
    def __init__(self, session: Session, do: parts.Do) -> None:
        super().__init__(session, do, "kit-column")

    def show(self) -> None:
        games = [
            kept for kept in self._session.saved_games.recent(LISTED) if kept.id != self._session.game.id
        ]
        self._draw(games, lambda: self._list(games))

    def _list(self, games: list[GameSummary]) -> list[Any]:
        text = "Every game is saved on this computer after each action. "
        text += "These are the latest others." if games else "There are no others yet."
        rows = [
            parts.row(parts.label(_told(kept)), *_buttons(self._session, self._do, kept)) for kept in games
        ]
        return [Pane(html=markup.sentence(text, classes="kit-quiet")), *rows]
