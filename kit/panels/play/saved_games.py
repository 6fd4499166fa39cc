"""The autosaved games: the offer to resume the latest, and the list of them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.play.autosave import GameSummary
from kit.play.seated_session import SeatedSession

LISTED = 8


def _buttons(session: SeatedSession, do: parts.Do, kept: GameSummary, classes: str = "") -> list[Any]:
    if session.saved_games.seating(kept.id).seated:
        return [parts.button("Go to it", partial(do, partial(session.resume, kept.id)), classes)]
    watch = parts.button("Watch", partial(do, partial(session.follow, kept.id)))
    if not session.may_run(kept.id):
        return [watch]
    return [parts.button("Resume", partial(do, partial(session.resume, kept.id)), classes), watch]


def _told(kept: GameSummary) -> str:
    return f"{kept.status}, saved {kept.when:%d %b at %H:%M}."


class _Redrawn:
    """A box that is rebuilt when its games change."""

    def __init__(self, session: SeatedSession, do: parts.Do, classes: str) -> None:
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

    def __init__(self, session: SeatedSession, do: parts.Do) -> None:
        super().__init__(session, do, "kit-column")

    def show(self) -> bool:
        """Whether there is an offer."""
        session, game = self._session, self._session.game
        fresh = session.may_resume and not (game.steps or game.undone or session.following or session.seated)
        others = (
            [kept for kept in session.saved_games.recent(2, game.scenario) if kept.id != game.id]
            if fresh
            else []
        )
        latest = [kept for kept in others[:1] if session.may_run(kept.id)]
        self._draw(latest or None, lambda: self._offer(latest[0]))
        return bool(latest)

    def _offer(self, kept: GameSummary) -> list[Any]:
        no = parts.button(
            "No, start afresh", partial(self._do, partial(setattr, self._session, "may_resume", False))
        )
        text = Pane(html=markup.sentence(f"Your last game is safe. {_told(kept)}"))
        return [text, parts.row(*_buttons(self._session, self._do, kept, "kit-main"), no)]


class SavedGamesView(_Redrawn):
    def __init__(self, session: SeatedSession, do: parts.Do) -> None:
        super().__init__(session, do, "kit-column")

    def show(self) -> None:
        games = [
            kept
            for kept in self._session.saved_games.recent(LISTED, self._session.game.scenario)
            if kept.id != self._session.game.id
        ]
        self._draw(games, lambda: self._list(games))

    def _list(self, games: list[GameSummary]) -> list[Any]:
        text = "Every game is saved on this computer after each action. "
        text += "These are the latest others." if games else "There are no others yet."
        rows = [
            parts.row(parts.label(_told(kept)), *_buttons(self._session, self._do, kept)) for kept in games
        ]
        return [Pane(html=markup.sentence(text, classes="kit-quiet")), *rows]
