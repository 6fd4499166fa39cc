"""Any simulated game, in a replay."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kit.core import words
from kit.core.errors import KitError
from kit.display.prompts import Number, Pick
from kit.panels.widgets import parts
from kit.panels.widgets.download import Download
from kit.panels.widgets.form import Form
from kit.panels.widgets.game_viewer import GameViewer
from kit.panels.widgets.live import Spotlight
from kit.panels.widgets.replay import Replay
from kit.play import saves
from kit.play.game import Game
from kit.rules.ledger import DRAW
from kit.rules.referee import UMPIRE
from kit.simulation.findings import Run


class Watch:
    def __init__(self, sides: Sequence[str], turn: str, do: parts.Do) -> None:
        self._sides, self._do = sides, do
        self._runs: dict[str, Run] = {}
        self._case, self._number, self._at = "", 0, 0
        self._by_hand = False  # whether somebody has chosen or watched this case
        self._game: Game | None = None
        self._game_viewer: GameViewer | None = None  # made when it is first wanted: a table is slow to draw
        winners = {f"{words.capital(side)} win": side for side in sides} | {"Draw": DRAW}
        self._kinds = {
            winner: parts.button(text, partial(do, partial(self._next, winner)))
            for text, winner in winners.items()
        }
        self._form = Form(lambda name, value: do(partial(self._chosen, name, value)), "kit-inline")
        self._replay = Replay(lambda at: do(partial(self._go, at)))
        steps = {f"◀ {turn.title()}": -1, f"{turn.title()} ▶": 1}
        self._controls = parts.row(
            *(parts.button(text, partial(do, partial(self._turn, by))) for text, by in steps.items()),
            parts.box("kit-row kit-grow", parts.label("Replay"), self._replay),
            Download("Save this game", self._file, do),
            parts.button("Close", partial(do, self.close)),
        )
        self._screen, self._spotlight = parts.column(), Spotlight()
        choose = parts.row(parts.label("Watch one:"), *self._kinds.values(), self._form.widget)
        self.widget = parts.box("kit-column kit-watch", self._spotlight, choose, self._screen)

    def show(self, runs: Sequence[Run], typical: str) -> None:
        self._runs = {run.case.label: run for run in runs}
        parts.reveal(self.widget, bool(runs))
        parts.reveal(self._screen, self._game is not None)
        if not runs:
            return
        if self._case not in self._runs or (typical and not self._by_hand):
            self._case, self._by_hand = typical or runs[(len(runs) - 1) // 2].case.label, False
        for winner, button in self._kinds.items():
            parts.reveal(button, self._runs[self._case].results.winner[winner] > 0)
        asks: list[Pick | Number] = []
        if len(runs) > 1:
            asks.append(Pick("case", "of", self._case, {label: label for label in self._runs}))
        if self._game:
            asks.append(Number("number", "Game", self._number, 1, 1))
        self._form.show(asks)

    def open(self, case: str, number: int = 1, at: int | None = None, game: Game | None = None) -> None:
        """One game of a case, brought into view. It is played again unless it is given."""
        self._case = case
        self._open(number, game)
        if at is not None:
            self._go(at)
        self._spotlight.shine()

    def close(self) -> None:
        self._game, self._number = None, 0

    def _next(self, winner: str) -> None:
        """Each press shows another game that went that way."""
        outcomes = self._runs[self._case].results.outcomes
        numbers = [number for number, game in enumerate(outcomes, 1) if game.winner == winner]
        self._open(next((number for number in numbers if number > self._number), numbers[0]))

    def _chosen(self, name: str, value: Any) -> None:
        if name == "number":
            self._open(int(value) if value == int(value) else value)
            return
        self._case, self._by_hand = value, True
        if self._game:
            self._open(min(self._number, self._runs[value].results.games))

    def _open(self, number: int, game: Game | None = None) -> None:
        self._game, self._number = game or self._runs[self._case].results.game(number), number
        self._at, self._by_hand = 0, True
        self._turn(2 if self._game.start.turn == 0 else 1)

    def _turn(self, by: int) -> None:
        """To the last moment of a later or an earlier turn."""
        game = self._opened()
        turns = [game.start.turn, *(step.state.turn for step in game.steps), None]
        ends = sorted({0, *(at for at in range(len(game.steps) + 1) if turns[at] != turns[at + 1])})
        ahead = [at for at in (ends if by > 0 else ends[::-1]) if (at - self._at) * by > 0]
        self._go(ahead[: abs(by)][-1] if ahead else self._at)

    def _go(self, at: int) -> None:
        game = self._opened()
        if not self._game_viewer:
            self._game_viewer = GameViewer(self._sides)
            self._screen.children = [self._controls, self._game_viewer.widget]
        self._at = min(at, len(game.steps))
        self._game_viewer.show(game, UMPIRE, self._at)
        self._replay.show(self._at, len(game.steps))

    def _opened(self) -> Game:
        if not self._game:
            raise KitError("Choose a game to watch first.")
        return self._game

    def _file(self) -> tuple[str, bytes]:
        game = self._opened()
        return f"{game.scenario.name} simulated game {self._number}.json", saves.to_text(game).encode()
