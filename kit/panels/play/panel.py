"""The referee's screen: the table, the next step, the last result, the score and Undo, with no scrolling."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kit.bots import search
from kit.display.drawing import draw_scatter
from kit.display.scene import Disc, Handle, Label, Path, Scene
from kit.night import progress
from kit.panels.play.next_step import Alert, NextStep
from kit.panels.play.playback import Playback
from kit.panels.play.prompts import ANSWER, put_answer
from kit.panels.play.scoreboard import Headline
from kit.panels.play.seat_bar import Invitation, SeatBar
from kit.panels.play.sheet import LOG, TURN, Sheet
from kit.panels.play.ways import GUIDED
from kit.panels.widgets import markup, parts, phase_strip
from kit.panels.widgets.file_watch import FileWatch
from kit.panels.widgets.live import Landing, Live, Pane
from kit.panels.widgets.table import TableView
from kit.play import coach
from kit.play.game import Game
from kit.play.seated_session import SeatedSession
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.referee import TABLE
from kit.scenario.definition import Scenario


class PlayPanel(parts.Panel):
    """`scenario` gives the scenario for each new game. `on_show` is called before each redraw."""

    def __init__(
        self, session: SeatedSession, scenario: Callable[[], Scenario], on_show: Callable[[], None]
    ) -> None:
        self.session, self._scenario, self._on_show, do = session, scenario, on_show, self.do
        self.table = TableView(
            session.game.scenario.sides,
            on_drag=self._dragged,
            on_tap=self._tapped,
            follow=lambda handle: handle.action == ANSWER,
        )
        self._seat_bar, self._invitation = SeatBar(session, do), Invitation(session, do)
        self._sheet, self._headline = Sheet(session, do, self._new_game, self._invite), Headline(session)
        self._playback = Playback(session, do, partial(self._sheet.open, LOG))
        self._alert, self._now = Alert(session, do), NextStep(session, do, self._playback)
        self._strip = Pane("kit-strip", on_tap=lambda phase: do(partial(self._sheet.open, TURN, phase)))
        self._menu = parts.button("Menu", partial(do, self._toggle_sheet), "kit-menu")
        self._undo = parts.button("Undo", partial(do, self._take_back))
        self.watch = FileWatch(self._news, self._look, session.was_drawn)
        self._top = parts.box("kit-bar", self._menu, self._headline.widget, self._undo, self.watch)
        self._step = parts.box("kit-column kit-step", self._playback.last, self._now.widget)
        self._app = parts.box(
            "kit-app",
            self._top,
            self._strip,
            parts.box("kit-room", self.table, self._headline.reasons, self._invitation.widget),
            parts.box(
                "kit-column kit-aside",
                self._seat_bar.widget,
                self._alert.widget,
                self._step,
                self._sheet.widget,
            ),
        )
        self._cover_text, self._uncover = Pane(), parts.button("", partial(do, session.uncover), "kit-main")
        back = parts.button("Go back", partial(do, lambda: session.hand_to(session.resting)))
        cover = parts.box("kit-cover", self._cover_text, parts.row(self._uncover, back))
        self._screen = parts.box("kit-screen kit-whole", self._app, cover)
        super().__init__(Landing(session.in_play), self._screen)
        Live.on_new_page(self._put_secrets_away)
        self.refresh()

    def do(self, callback: Callable[[], object]) -> None:
        """Every control goes through here."""
        before, against = self.session.refused, self.session.game.opponent
        parts.mark(self._app, "kit-thinking", bool(against and against.style in search.LEVELS))
        if trouble := parts.trouble_with(callback):
            self.session.complain(trouble)
        parts.mark(self._app, "kit-thinking", False)
        if (refused := self.session.refused) and refused is not before:
            progress.note_mistake(self.session.game.scenario, refused[1].rule, in_game=True)
        if trouble := parts.trouble_with(self.refresh):
            self.session.complain(trouble)
            self._alert.show()

    def guide(self) -> None:
        """Begin a guided game, unless a game is under way."""
        if self.session.choosing:
            self.do(partial(self._now.ways.choose, GUIDED))

    def refresh(self) -> None:
        session, game = self.session, self.session.game
        self._on_show()
        self._playback.notice()
        for part in (self._sheet, self._alert, self._playback, self._now, self._headline, self._invitation):
            part.show()
        self._seat_bar.show(not (self._sheet.tab or self._playback.playing))
        self._show_strip()
        self._show_table()
        self._menu.description = "Close" if self._sheet.tab else "Menu"
        parts.mark(self._app, "kit-sheet-open", bool(self._sheet.tab))
        parts.reveal(self._step, not self._sheet.tab)
        self._undo.disabled = not (
            (session.can_act or self._playback.playing) and (game.steps or session.needed)
        )
        parts.mark(self._app, "kit-seated", session.seated)
        parts.mark(self._top, "kit-private", session.viewer not in (TABLE, session.resting))
        parts.mark(self._screen, "kit-covered", session.covered_for is not None)
        if viewer := session.covered_for:
            self._show_cover(viewer)

    def _show_strip(self) -> None:
        scenario, at = self.session.game.scenario, self.session.at
        if order := scenario.rules.turn_order:
            go = order.go(scenario.settings, self.session.game.view(TABLE, at))
            self._strip.show(phase_strip.strip(order.phases(scenario.settings), go, scenario.sides))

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
        scene = scene.plus(*self._now.on_table(scene.width / 90), *self._sheet.on_table(scene.width / 90))
        if session.refused:
            scene = scene.plus(
                *coach.refusal_shapes(session.game.scenario, session.view(), scene, *session.refused)
            )
        last = session.game.steps[: session.at][-1:]
        throws = needed.sketch if needed else last[0].sketch if last else ()
        scene = scene.plus(
            *(shape for throw in throws for shape in draw_scatter(throw) if shape not in scene.shapes)
        )
        if needed and needed.origin:
            scene = scene.plus(Disc(needed.origin, scene.width / 60, "chosen"))
            scene = scene.plus(Label(needed.origin, "Which way?", "measure", sits="below"))
        if chosen := scene.handle(self._sheet.piece):
            scene = _marked(scene, chosen)
        if (taps and session.view().turn) or needed or session.their_dice or not session.can_act:
            scene = replace(scene, handles=tuple(replace(handle, fixed=True) for handle in scene.handles))
        elif self._sheet.umpire:
            scene = replace(
                scene, handles=tuple(replace(handle, fixed=not handle.action) for handle in scene.handles)
            )
        self.table.show(scene, needed.origin if needed else None, session.covered_for or session.viewer)

    def _dragged(self, handle: Handle, to: Point, model: int | None) -> None:
        if handle.action == ANSWER:
            self.do(partial(put_answer, handle, to))
            return
        args = {**handle.args, "to": to} | ({} if model is None else {"model": model})
        self.do(partial(self.session.act, handle.action, args, self._sheet.umpire))

    def _tapped(self, at: Point, piece: str | None) -> None:
        needed, taps = self.session.needed, self._now.prompts.taps
        if self._playback.playing:
            self.do(self._playback.stop)
        elif needed and (origin := needed.origin):
            self.do(partial(self.session.give_dice, f"{geometry.bearing_of(origin, at):.1f}"))
        elif taps and self._now.prompting and not self._sheet.tab:
            self.session.complain("")
            self.do(partial(taps.tap, at))
        else:
            self.do(partial(self._sheet.select, piece))

    def _toggle_sheet(self) -> None:
        self._playback.stop()
        self._sheet.open("" if self._sheet.tab else LOG)

    def _take_back(self) -> None:
        self._playback.stop()
        self.session.undo()

    def _new_game(self, blank: bool) -> None:
        game = Game(self._scenario(), blank=blank)
        game.real_dice = self.session.game.real_dice
        self.session.begin(game)

    def _invite(self) -> None:
        self._sheet.close()
        self._invitation.set(True)

    def _news(self) -> object:
        session = self.session
        return (session.seated or session.following) and session.is_behind() and session.stamps()

    def _look(self) -> bool:
        if behind := self.session.is_behind():
            self.do(partial(self.session.catch_up, drawn=False))
        return behind

    def _put_secrets_away(self) -> None:
        if self.session.viewer != TABLE:
            self.do(self.session.put_secrets_away)


def _marked(scene: Scene, handle: Handle) -> Scene:
    if handle.outline:
        return scene.plus(Path((*handle.outline, handle.outline[0]), "chosen"))
    return scene.plus(*(Disc(spot, handle.radius, "chosen") for spot in handle.spots))
