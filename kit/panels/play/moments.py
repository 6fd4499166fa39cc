"""The coach's last word on a guided game: the moments that mattered most, each leading to the replay."""

import threading
from collections.abc import Iterator
from copy import copy
from html import escape

from kit.panels.widgets import markup, parts
from kit.panels.widgets.background_run import BackgroundRun, shared_workers
from kit.panels.widgets.live import Pane
from kit.play.game import Game
from kit.play.session import Session
from kit.simulation.moments import Moment, moments


class MomentsView:
    def __init__(self, session: Session, do: parts.Do) -> None:
        self._session, self._lock = session, threading.RLock()
        self.run: BackgroundRun[list[Moment]] | None = None
        self._for: object = None  # the finished game that they belong to
        self._found: list[Moment] | None = None
        self._trouble = ""
        self.widget = Pane("kit-moments", on_tap=lambda at: do(lambda: session.replay(int(at))))

    def show(self, shown: bool) -> None:
        game = self._session.game
        shown = shown and game.over and bool(game.opponent and game.opponent.coached)
        with self._lock:
            if shown and self._for != (game, game.steps[-1:]):
                self._begin(game)
            parts.reveal(self.widget, shown)
            if shown:
                self._write()

    def _begin(self, game: Game) -> None:
        def search(ended: Game, side: str) -> Iterator[list[Moment]]:
            yield moments(ended, side, shared_workers())

        if self.run:
            self.run.dropped = True
        ended = copy(game)
        ended.steps = list(game.steps)  # the player may undo meanwhile
        self._for, self._found, self._trouble = (game, game.steps[-1:]), None, ""
        self.run = BackgroundRun(search(ended, self._session.seat), self._keep, self._end, self._lock)

    def _keep(self, found: list[Moment]) -> None:
        self._found = found

    def _end(self, trouble: str) -> None:
        self._trouble = trouble
        self._write()

    def _write(self) -> None:
        if self._found is None:
            waiting = "The coach is looking for the moments that mattered most…"
            self.widget.show(markup.sentence(self._trouble or waiting, classes="kit-quiet"))
            return
        at = self._session.at
        listed = [moment for moment in self._found if at in (None, moment.at)]
        games = [outlook.games for each in self._found for outlook in (each.before, each.after)]
        basis = (
            f"Simulated, so rough: {min(filter(None, games), default=0)} computer games from each position."
        )
        title = markup.sentence(
            "What mattered most. Tap one to see it." if at is None else "", "", "kit-task"
        )
        told = title + "".join(map(self._button, listed)) + markup.sentence(basis, classes="kit-quiet")
        self.widget.show(told if listed else "")

    def _button(self, moment: Moment) -> str:
        game = self._session.game
        when = f"{game.scenario.rules.turn.title()} {moment.turn}." if moment.turn else "Set-up."
        return (
            f'<button data-tap="{moment.at}"><b>{escape(when)}</b> {escape(moment.happened)} '
            f"<em>{escape(moment.effect(game.score().unit))}</em></button>"
        )
