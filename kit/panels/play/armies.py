"""The Armies tab: bring in a list from a file, or save the forces as CSV."""

from collections.abc import Callable
from functools import partial

from kit.armies import files
from kit.armies.draft import ACTION
from kit.core import words
from kit.panels.play.army_review import Review
from kit.panels.play.points_limits import PointsLimits
from kit.panels.widgets import markup, parts
from kit.panels.widgets.download import Download
from kit.panels.widgets.live import Pane
from kit.panels.widgets.upload import Upload
from kit.play.game import Step
from kit.play.seated_session import SeatedSession


class ArmiesView:
    def __init__(self, session: SeatedSession, do: parts.Do) -> None:
        self._session, self._do, scenario = session, do, session.game.scenario
        self._review: Review | None = None  # of the last file, with its corrections
        self._reviewing = False
        self._offered: list[Step] | None = None  # the game's steps when Accept was pressed
        self._accepted: Step | None = None
        formats = words.listed([*(each.name for each in scenario.rules.armies.formats), "a CSV list"], "or")
        about = f"Bring in {formats}. You can check and correct it before it touches the game."
        endings = ",".join([*files.endings(scenario), files.TEXT])
        upload = Upload("Read a file", endings, files.most_bytes(scenario), self._read, do)
        self._limits = PointsLimits(session, do)
        self._again = parts.button("Go back to the last file", partial(do, partial(self._open, True)))
        self._done = Pane("kit-preview")
        saves = {side.title(): side for side in scenario.sides} | {"Both sides": None}
        self._start = parts.column(
            self._done,
            self._limits.widget,
            Pane(html=markup.sentence(about)),
            parts.row(upload, self._again),
            parts.row(
                parts.label("Save as CSV"),
                *(Download(label, partial(self._saved, side), do) for label, side in saves.items()),
            ),
        )
        self.widget = parts.box("kit-column kit-armies", self._start)

    def show(self) -> None:
        game = self._session.game
        last = game.steps[-1] if game.steps else None
        # It may have been accepted at once, or refused and then allowed by the umpire.
        if last and last.record.action == ACTION and game.steps[:-1] == self._offered:
            self._accepted, self._offered, self._reviewing = last, None, False
        told = " ".join(map(str, last.record.log)) if last and last is self._accepted else ""
        self._done.show(markup.sentence(told and f"{told} Undo takes it all back."))
        parts.reveal(self._done, bool(told))
        parts.reveal(self._start, not self._reviewing)
        parts.reveal(self._again, self._review is not None)
        if not self._reviewing:
            faults = (
                []
                if game.view().turn
                else game.scenario.rules.armies.faults(game.scenario.settings, game.view())
            )
            self._limits.show(faults)
        if self._review:
            parts.reveal(self._review.widget, self._reviewing)
            if self._reviewing:
                self._review.show(game.scenario, game.view())

    def _read(self, name: str, content: bytes) -> None:
        draft = files.from_bytes(self._session.game.scenario, name, content)
        old = self.widget.children[1:]
        limits = PointsLimits(self._session, self._do_afresh)
        self._review = Review(draft, limits, self._do_afresh, self._accept, partial(self._open, False))
        self.widget.children = [self._start, self._review.widget]
        parts.discard(old)
        self._open(True)

    def _do_afresh(self, callback: Callable[[], object]) -> None:
        """A refusal lapses with any correction, so that the umpire cannot allow an older list."""
        self._session.complain("")
        self._do(callback)

    def _open(self, reviewing: bool) -> None:
        self._session.complain("")
        self._reviewing, self._offered = reviewing, None

    def _accept(self) -> None:
        if self._review:
            arguments = self._review.draft.arguments(self._session.game.view())
            self._offered = list(self._session.game.steps)
            self._session.act(ACTION, arguments)

    def _saved(self, side: str | None) -> tuple[str, bytes]:
        game = self._session.game
        return f"{game.scenario.name} {side or 'armies'}.csv", files.to_bytes(game, side)
