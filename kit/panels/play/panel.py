"""The referee's screen."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from kit.core import words
from kit.core.files import as_text
from kit.display.charts import Curves
from kit.display.drawing import draw_scatter
from kit.display.scene import Disc, Handle, Label, Path, Scene
from kit.panels.play.next_step import Now
from kit.panels.play.prompts import ANSWER, put_answer
from kit.panels.play.saved_games import Offer
from kit.panels.play.seats import Seats
from kit.panels.play.side_tabs import LOG, SideTabs
from kit.panels.results import report
from kit.panels.widgets import markup, parts
from kit.panels.widgets.chart import ChartView
from kit.panels.widgets.download import Download
from kit.panels.widgets.live import Landing, Live, Pane
from kit.panels.widgets.replay import Replay
from kit.panels.widgets.tab_poller import TabPoller
from kit.panels.widgets.table import TableView
from kit.panels.widgets.upload import Upload
from kit.play import saves
from kit.play.game import Game
from kit.play.session import Session
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.referee import TABLE
from kit.scenario.definition import Scenario

_ALONE = "No opponent, or no rulebook? Choose a computer player under Players, and the kit runs everything."


class PlayPanel(parts.Panel):
    """`scenario` gives the scenario for each new game. `on_show` is called before each redraw."""

    def __init__(
        self, session: Session, scenario: Callable[[], Scenario], on_show: Callable[[], None]
    ) -> None:
        self.session, self._scenario, do = session, scenario, self.do
        self._on_show = on_show
        sides = session.game.scenario.sides
        self._headline, self._ledger = Pane("kit-headline"), Pane()
        viewers = {viewer: viewer.title() for viewer in session.game.viewers} | {TABLE: "Everyone"}
        self._viewers = parts.Chooser(viewers, lambda viewer: do(partial(session.hand_to, viewer)))
        self.table = TableView(
            sides, on_drag=self._dragged, on_tap=self._tapped, follow=lambda handle: handle.action == ANSWER
        )
        self._offer, self._side_tabs = Offer(session, do), SideTabs(session, do)
        self._now = Now(session, self._do_next_step)
        self._scores = ChartView(sides, 200)
        self._cover_text, self._uncover = Pane(), parts.button("", partial(do, session.uncover), "kit-main")
        back = parts.button("Go back", partial(do, lambda: session.hand_to(session.resting)))
        self._cover = parts.box("kit-cover", self._cover_text, parts.row(self._uncover, back))
        self._seats = Seats(session, do)
        seen_by = parts.row(parts.label("Seen by"), self._viewers.widget)
        parts.reveal(seen_by, session.game.scenario.rules.secrets)
        self._top = parts.box("kit-row kit-top", self._headline, self._seats.widget, seen_by)
        download = Download("Game report", lambda: report.file(session.game), do)
        self._report = parts.box("kit-row kit-report", download, parts.label("One file, to keep or print."))
        self._alone = Pane(html=markup.sentence(_ALONE, classes="kit-quiet"))
        told = (self._offer.widget, self._now.widget, self._alone, self._report)
        side = parts.box("kit-column kit-side", *told, self._side_tabs.widget)
        self._body = parts.column(
            self._top,
            parts.box("kit-stage", self.table, side),
            self._bottom_bar(),
            parts.box("kit-halves", self._ledger, self._scores.widget),
        )
        self._screen = parts.box("kit-screen", self._body, self._cover)
        super().__init__(Landing(session.in_play), self._screen)
        Live.on_new_page(self._put_secrets_away)
        self.refresh()

    def _bottom_bar(self) -> Any:
        session, do = self.session, self.do
        self._undo = parts.button("Undo", partial(do, session.undo))
        self._redo = parts.button("Redo", partial(do, session.redo))
        self._replay = Replay(lambda at: do(partial(session.replay, at)))
        dice = {False: "Kit rolls", True: "We roll"}
        self._dice = parts.Chooser(dice, lambda real: do(partial(session.choose_dice, real)))
        self._tab_poller = TabPoller(self._look)
        return parts.box(
            "kit-row kit-bottom",
            parts.row(self._undo, self._redo),
            parts.box("kit-row kit-grow", parts.label("Replay"), self._replay),
            parts.row(parts.label("Dice"), self._dice.widget),
            parts.row(
                Download("Save", self._saved, do),
                Upload("Open", ".json", saves.MOST_BYTES, self._open, do),
                self._tab_poller,
            ),
            parts.row(
                parts.label("New game"),
                parts.button("Example", partial(do, partial(self._new_game, blank=False))),
                parts.button("Blank", partial(do, partial(self._new_game, blank=True))),
            ),
        )

    def do(self, callback: Callable[[], object]) -> None:
        """Every control goes through here."""
        if trouble := parts.trouble_with(callback):
            self.session.complain(trouble)
        if trouble := parts.trouble_with(self.refresh):
            self.session.complain(trouble)
            self._now.show()

    def _do_next_step(self, callback: Callable[[], object]) -> None:
        """A step of the game turns back to the log, where its result is."""

        def step() -> None:
            done = len(self.session.game.steps)
            callback()
            if len(self.session.game.steps) != done:
                self._side_tabs.tab = LOG

        self.do(step)

    def refresh(self) -> None:
        session, game = self.session, self.session.game
        self._on_show()
        self._seats.show()
        self._side_tabs.show()
        self._now.show()
        self._show_table()
        self._offer.show()
        parts.reveal(self._report, game.over)
        parts.reveal(self._alone, bool(game.scenario.rules.whole_game) and not (game.steps or game.opponent))
        self._show_score()
        self._viewers.show(session.viewer)
        self._dice.show(game.real_dice)
        self._undo.disabled = not (session.can_act and (game.steps or session.needed))
        self._redo.disabled = not (session.can_act and game.undone)
        self._tab_poller.watching = session.following
        self._replay.show(len(game.steps) if session.at is None else session.at, len(game.steps))
        parts.mark(self._top, "kit-private", session.viewer not in (TABLE, session.resting))
        parts.mark(self._screen, "kit-covered", session.covered_for is not None)
        if viewer := session.covered_for:
            self._show_cover(viewer)

    def _show_score(self) -> None:
        game, viewer, at = self.session.game, self.session.viewer, self.session.at
        ledger, over = game.score(viewer, at), self.session.view().over
        self._headline.show(markup.headline(game.status(viewer, at), ledger, over))
        title = "Final score" if over else "Score if the game ended now" if ledger.begun else ""
        notice = markup.sentence(game.scenario.changes_notice(), classes="kit-offer")
        self._ledger.show(markup.sentence(title, classes="kit-lead") + markup.score(ledger) + notice)
        by_turn, turn = game.scores_by_turn(viewer, at), game.scenario.rules.turn
        lines = {side: {n: score[side] for n, score in by_turn.items() if n} for side in ledger.sides}
        unit = words.capital(by_turn[max(by_turn)].unit)
        self._scores.show(Curves(f"{unit} by {turn}", turn.title(), lines) if max(by_turn) else None)

    def _show_cover(self, viewer: str) -> None:
        lead, more = f"Pass the screen to the {viewer}", "Everyone else, look away until it is handed back."
        self._uncover.description = f"{'We are' if viewer.endswith('s') else 'I am'} the {viewer}: show me"
        if self.session.is_a_peek(viewer):
            lead, more = "This shows the computer's secrets", "If you look, the log will say so."
            self._uncover.description = "Look anyway"
        self._cover_text.show(markup.sentence(lead, classes="kit-lead") + markup.sentence(more))

    def _show_table(self) -> None:
        session, scene = self.session, self.session.scene()
        taps, needed = self._now.prompts.taps, session.needed if session.can_act else None
        for prompts in (self._now.prompts, self._side_tabs.prompts):
            scene = scene.plus(*prompts.on_table(scene.width / 90))
        if needed:
            scene = scene.plus(*(shape for throw in needed.sketch for shape in draw_scatter(throw)))
        if needed and needed.origin:
            scene = scene.plus(Disc(needed.origin, scene.width / 60, "chosen"))
            scene = scene.plus(Label(needed.origin, "Which way?", "measure", sits="below"))
        if chosen := scene.handle(self._side_tabs.piece):
            scene = _marked(scene, chosen)
        if (taps and session.view().turn) or needed or not session.can_act:
            scene = replace(scene, handles=tuple(replace(handle, fixed=True) for handle in scene.handles))
        elif self._side_tabs.umpire:
            scene = replace(
                scene, handles=tuple(replace(handle, fixed=not handle.action) for handle in scene.handles)
            )
        self.table.show(scene, needed.origin if needed else None, session.covered_for or session.viewer)

    def _dragged(self, handle: Handle, to: Point, model: int | None) -> None:
        if handle.action == ANSWER:
            self.do(partial(put_answer, handle, to))
            return
        args = {**handle.args, "to": to} | ({} if model is None else {"model": model})
        self.do(partial(self.session.act, handle.action, args, self._side_tabs.umpire))

    def _tapped(self, at: Point, piece: str | None) -> None:
        needed, taps = self.session.needed, self._now.prompts.taps
        if needed and (origin := needed.origin):
            self._do_next_step(partial(self.session.give_dice, f"{geometry.bearing_of(origin, at):.1f}"))
        elif taps and not needed:
            self.session.complain("")
            self.do(partial(taps.tap, at))
        else:
            self.do(partial(self._side_tabs.select, piece))

    def _new_game(self, blank: bool) -> None:
        game = Game(self._scenario(), blank=blank)
        game.real_dice = self.session.game.real_dice
        self.session.begin(game)
        self._side_tabs.tab = LOG

    def _saved(self) -> tuple[str, bytes]:
        game, self.session.unsaved = self.session.game, ""
        return f"{game.scenario.ruleset} {datetime.now():%Y-%m-%d %H.%M}.json", saves.to_text(game).encode()

    def _open(self, name: str, content: bytes) -> None:
        self.session.begin(saves.from_text(as_text(content, name), name))

    def _look(self) -> None:
        if self.session.is_behind():
            self.do(self.session.catch_up)

    def _put_secrets_away(self) -> None:
        if self.session.viewer != TABLE:
            self.do(self.session.put_secrets_away)


def _marked(scene: Scene, handle: Handle) -> Scene:
    if handle.outline:
        return scene.plus(Path((*handle.outline, handle.outline[0]), "chosen"))
    return scene.plus(*(Disc(spot, handle.radius, "chosen") for spot in handle.spots))
