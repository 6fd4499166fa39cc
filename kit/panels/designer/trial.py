"""A game of the draft, in place of the editor. It is saved nowhere that the club would list it."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from kit.panels.play.panel import PlayPanel
from kit.panels.widgets import parts
from kit.play.game import Game
from kit.play.seated_session import SeatedSession
from kit.scenario.definition import Scenario


class Trial:
    def __init__(self, scenario: Scenario, back: Callable[[], None]) -> None:
        session = SeatedSession(Game(scenario))
        self._folder = TemporaryDirectory(prefix="kit-trial-", ignore_cleanup_errors=True)
        session.saved_games.folder, session.may_resume = Path(self._folder.name), False
        session.visitor = session.visitor.but(address="")  # no phone could find it
        self.play = PlayPanel(session, lambda: scenario, lambda: None)
        bar = parts.row(
            parts.button("Back to the editor", back, "kit-main"), parts.label("A trial game is not kept.")
        )
        self.widget = parts.box("kit-column kit-trial", bar, self.play)

    def close(self) -> None:
        parts.discard([self.widget])
        self._folder.cleanup()
