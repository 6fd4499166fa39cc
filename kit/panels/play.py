"""The referee's screen."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from kit.files import as_text
from kit.panels import markup, parts, report
from kit.panels.chart import ChartView
from kit.panels.download import Download
from kit.panels.drawers import LOG, Drawers
from kit.panels.live import Landing, Live, Pane
from kit.panels.lookout import Lookout
from kit.panels.now import Now
from kit.panels.prompts import ANSWER, put_answer
from kit.panels.replay import Replay
from kit.panels.seats import Seats
from kit.panels.shelf import Offer
from kit.panels.table import TableView
from kit.panels.upload import Upload
from kit.play import saves
from kit.play.game import Game
from kit.play.sitting import Sitting
from kit.rules import geometry, words
from kit.rules.geometry import Point
from kit.rules.referee import TABLE
from kit.rules.scene import Disc, Grip, Label, Path, Scene
from kit.rules.what_if import Curves
from kit.scenario import Scenario

_ALONE = "No opponent, or no rulebook? Choose a computer player under Players, and the kit runs everything."


class PlayPanel(parts.Panel):
    """`scenario` gives the scenario for each new game. `on_show` is called before each redraw."""

    def __init__(
        self, sitting: Sitting, scenario: Callable[[], Scenario], on_show: Callable[[], None]
    ) -> None:
        self.sitting, self._scenario, do = sitting, scenario, self.do
        self._on_show = on_show
        sides = sitting.game.scenario.sides
        self._headline, self._ledger = Pane("kit-headline"), Pane()
        viewers = {viewer: viewer.title() for viewer in sitting.game.viewers} | {TABLE: "Everyone"}
        self._viewers = parts.Chooser(viewers, lambda viewer: do(partial(sitting.hand_to, viewer)))
        self.table = TableView(
            sides, on_drag=self._dragged, on_tap=self._tapped, follow=lambda grip: grip.action == ANSWER
        )
        self._offer, self._drawers = Offer(sitting, do), Drawers(sitting, do)
        self._now = Now(sitting, self._do_next_step)
        self._scores = ChartView(sides, 200)
        self._cover_text, self._uncover = Pane(), parts.button("", partial(do, sitting.uncover), "kit-main")
        back = parts.button("Go back", partial(do, lambda: sitting.hand_to(sitting.resting)))
        self._cover = parts.box("kit-cover", self._cover_text, parts.row(self._uncover, back))
        self._seats = Seats(sitting, do)
        seen_by = parts.row(parts.label("Seen by"), self._viewers.widget)
        parts.reveal(seen_by, sitting.game.scenario.rules.secrets)
        self._top = parts.box("kit-row kit-top", self._headline, self._seats.widget, seen_by)
        download = Download("Game report", lambda: report.file(sitting.game), do)
        self._report = parts.box("kit-row kit-report", download, parts.label("One file, to keep or print."))
        self._alone = Pane(html=markup.sentence(_ALONE, classes="kit-quiet"))
        told = (self._offer.widget, self._now.widget, self._alone, self._report)
        side = parts.box("kit-column kit-side", *told, self._drawers.widget)
        self._body = parts.column(
            self._top,
            parts.box("kit-stage", self.table, side),
            self._bottom_bar(),
            parts.box("kit-halves", self._ledger, self._scores.widget),
        )
        self._screen = parts.box("kit-screen", self._body, self._cover)
        super().__init__(Landing(sitting.in_play), self._screen)
        Live.on_new_page(self._put_secrets_away)
        self.refresh()

    def _bottom_bar(self) -> Any:
        sitting, do = self.sitting, self.do
        self._undo = parts.button("Undo", partial(do, sitting.undo))
        self._redo = parts.button("Redo", partial(do, sitting.redo))
        self._replay = Replay(lambda at: do(partial(sitting.replay, at)))
        dice = {False: "Kit rolls", True: "We roll"}
        self._dice = parts.Chooser(dice, lambda real: do(partial(sitting.choose_dice, real)))
        self._lookout = Lookout(self._look)
        return parts.box(
            "kit-row kit-bottom",
            parts.row(self._undo, self._redo),
            parts.box("kit-row kit-grow", parts.label("Replay"), self._replay),
            parts.row(parts.label("Dice"), self._dice.widget),
            parts.row(
                Download("Save", self._saved, do),
                Upload("Open", ".json", saves.MOST_BYTES, self._open, do),
                self._lookout,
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
            self.sitting.complain(trouble)
        if trouble := parts.trouble_with(self.refresh):
            self.sitting.complain(trouble)
            self._now.show()

    def _do_next_step(self, callback: Callable[[], object]) -> None:
        """A step of the game turns back to the log, where its result is."""

        def step() -> None:
            done = len(self.sitting.game.steps)
            callback()
            if len(self.sitting.game.steps) != done:
                self._drawers.tab = LOG

        self.do(step)

    def refresh(self) -> None:
        sitting, game = self.sitting, self.sitting.game
        self._on_show()
        self._seats.show()
        self._drawers.show()
        self._now.show()
        self._show_table()
        self._offer.show()
        parts.reveal(self._report, game.over)
        parts.reveal(self._alone, bool(game.scenario.rules.whole_game) and not (game.steps or game.opponent))
        self._show_score()
        self._viewers.show(sitting.viewer)
        self._dice.show(game.real_dice)
        self._undo.disabled = not (sitting.can_act and (game.steps or sitting.needed))
        self._redo.disabled = not (sitting.can_act and game.undone)
        self._lookout.watching = sitting.following
        self._replay.show(len(game.steps) if sitting.at is None else sitting.at, len(game.steps))
        parts.mark(self._top, "kit-private", sitting.viewer not in (TABLE, sitting.resting))
        parts.mark(self._screen, "kit-covered", sitting.covered_for is not None)
        if viewer := sitting.covered_for:
            self._show_cover(viewer)

    def _show_score(self) -> None:
        game, viewer, at = self.sitting.game, self.sitting.viewer, self.sitting.at
        ledger, over = game.score(viewer, at), self.sitting.view().over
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
        if self.sitting.is_a_peek(viewer):
            lead, more = "This shows the computer's secrets", "If you look, the log will say so."
            self._uncover.description = "Look anyway"
        self._cover_text.show(markup.sentence(lead, classes="kit-lead") + markup.sentence(more))

    def _show_table(self) -> None:
        sitting, scene = self.sitting, self.sitting.scene()
        taps, needed = self._now.prompts.taps, sitting.needed if sitting.can_act else None
        for prompts in (self._now.prompts, self._drawers.prompts):
            scene = scene.plus(*prompts.on_table(scene.width / 90))
        if needed:
            scene = scene.plus(*needed.sketch)
        if needed and needed.origin:
            scene = scene.plus(Disc(needed.origin, scene.width / 60, "chosen"))
            scene = scene.plus(Label(needed.origin, "Which way?", "measure", sits="below"))
        if chosen := scene.grip(self._drawers.piece):
            scene = _marked(scene, chosen)
        if (taps and sitting.view().turn) or needed or not sitting.can_act:
            scene = replace(scene, grips=tuple(replace(grip, fixed=True) for grip in scene.grips))
        elif self._drawers.umpire:
            scene = replace(scene, grips=tuple(replace(grip, fixed=not grip.action) for grip in scene.grips))
        self.table.show(scene, needed.origin if needed else None, sitting.covered_for or sitting.viewer)

    def _dragged(self, grip: Grip, to: Point, model: int | None) -> None:
        if grip.action == ANSWER:
            self.do(partial(put_answer, grip, to))
            return
        args = {**grip.args, "to": to} | ({} if model is None else {"model": model})
        self.do(partial(self.sitting.act, grip.action, args, self._drawers.umpire))

    def _tapped(self, at: Point, piece: str | None) -> None:
        needed, taps = self.sitting.needed, self._now.prompts.taps
        if needed and (origin := needed.origin):
            self._do_next_step(partial(self.sitting.give_dice, f"{geometry.bearing_of(origin, at):.1f}"))
        elif taps and not needed:
            self.sitting.complain("")
            self.do(partial(taps.tap, at))
        else:
            self.do(partial(self._drawers.select, piece))

    def _new_game(self, blank: bool) -> None:
        game = Game(self._scenario(), blank=blank)
        game.real_dice = self.sitting.game.real_dice
        self.sitting.begin(game)
        self._drawers.tab = LOG

    def _saved(self) -> tuple[str, bytes]:
        game, self.sitting.unsaved = self.sitting.game, ""
        return f"{game.scenario.ruleset} {datetime.now():%Y-%m-%d %H.%M}.json", saves.to_text(game).encode()

    def _open(self, name: str, content: bytes) -> None:
        self.sitting.begin(saves.from_text(as_text(content, name), name))

    def _look(self) -> None:
        if self.sitting.is_behind():
            self.do(self.sitting.catch_up)

    def _put_secrets_away(self) -> None:
        if self.sitting.viewer != TABLE:
            self.do(self.sitting.put_secrets_away)


def _marked(scene: Scene, grip: Grip) -> Scene:
    if grip.outline:
        return scene.plus(Path((*grip.outline, grip.outline[0]), "chosen"))
    return scene.plus(*(Disc(spot, grip.radius, "chosen") for spot in grip.spots))
