"""A game to look at, and not to touch: its headline, table and log."""

from collections.abc import Sequence
from dataclasses import replace

from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.panels.widgets.table import TableView
from kit.play.game import Game


class GameViewer:
    def __init__(self, sides: Sequence[str]) -> None:
        self._headline, self._log, self.table = Pane("kit-headline"), Pane("kit-log"), TableView(sides)
        stage = parts.box("kit-stage", self.table, parts.box("kit-column kit-side", self._log))
        self.widget = parts.box("kit-column kit-onlooker", parts.row(self._headline), stage)

    def show(self, game: Game, viewer: str, at: int | None = None) -> None:
        scenario = game.scenario
        over = game.view(viewer, at).over
        self._headline.show(markup.headline(game.status(viewer, at), game.score(viewer, at), over))
        self.table.show(replace(scenario.rules.scene(scenario.settings, game.view(viewer, at)), handles=()))
        self._log.show(markup.log(game.chapters(viewer, at), game.scenario.rules.turn))
