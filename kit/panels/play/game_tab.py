"""The sheet's Game tab: who plays, who looks, whose dice, the replay, and this game's file."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from kit.core.files import as_text
from kit.panels.play.players import Players
from kit.panels.play.saved_games import SavedGamesView
from kit.panels.widgets import parts
from kit.panels.widgets.download import Download
from kit.panels.widgets.replay import Replay
from kit.panels.widgets.upload import Upload
from kit.play import saves
from kit.play.seated_session import SeatedSession
from kit.rules.referee import TABLE, UMPIRE


class GameTab:
    """`new_game` is told whether to start on a blank table."""

    def __init__(
        self, session: SeatedSession, do: parts.Do, new_game: Callable[[bool], None], invite: parts.Callback
    ) -> None:
        self._session = session
        viewers = {viewer: viewer.title() for viewer in session.game.viewers} | {
            TABLE: "Everyone",
            UMPIRE: "The umpire",
        }
        self._viewers = parts.Chooser(viewers, lambda viewer: do(partial(session.hand_to, viewer)))
        self._seen_by, self._save = _line("Seen by", self._viewers.widget), Download("Save", self._saved, do)
        dice = {False: "Kit rolls", True: "We roll"}
        self._dice = parts.Chooser(dice, lambda real: do(partial(session.choose_dice, real)))
        self._replay = Replay(lambda at: do(partial(session.replay, at)))
        self._redo = parts.button("Redo", partial(do, session.redo))
        self._players, self._saved_games = Players(session, do, invite), SavedGamesView(session, do)
        example = parts.button("Example", partial(do, partial(new_game, False)))
        blank = parts.button("Blank", partial(do, partial(new_game, True)))
        self.widget = parts.column(
            self._players.widget,
            _line("Dice", self._dice.widget),
            self._seen_by,
            _line("Replay", self._replay, self._redo),
            _line("New game", example, blank),
            _line(
                "File",
                self._save,
                Upload("Open", ".json", saves.MOST_BYTES, self._open, do),
            ),
            self._saved_games.widget,
        )

    def show(self) -> None:
        session, game = self._session, self._session.game
        self._players.show()
        parts.reveal(self._seen_by, game.scenario.rules.secrets and session.sees_all)
        parts.reveal(self._save, session.has_the_file)
        self._viewers.show(session.viewer)
        self._dice.show(game.real_dice)
        self._redo.disabled = not (session.can_act and game.undone)
        self._replay.show(len(game.steps) if session.at is None else session.at, len(game.steps))
        self._saved_games.show()

    def _saved(self) -> tuple[str, bytes]:
        game, self._session.unsaved = self._session.game, ""
        return (
            f"{game.scenario.name} {datetime.now():%Y-%m-%d %H.%M}.json",
            self._session.as_file().encode(),
        )

    def _open(self, name: str, content: bytes) -> None:
        self._session.begin(saves.from_text(as_text(content, name), name))


def _line(label: str, *controls: object) -> object:
    return parts.box("kit-line", parts.label(label), parts.row(*controls))
