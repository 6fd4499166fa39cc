"""The last result, and the opponent's moves shown one at a time."""

from collections.abc import Sequence
from html import escape

from kit.core import words
from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.panels.widgets.timer import Timer
from kit.play import crossing
from kit.play.game import Step
from kit.play.seated_session import SeatedSession
from kit.rules.referee import Line, may_see

SHORTEST, LONGEST, WORDS_A_SECOND = 1.2, 4.5, 6  # seconds for which a move is shown
LONGEST_TITLE, LINES_SO_FAR = 10, 2


class Playback:
    """The game is already at its end: only the screen is held back, and any tap on Skip catches up."""

    def __init__(self, session: SeatedSession, do: parts.Do, open_log: parts.Callback) -> None:
        self._session = session
        self.playing = False
        self._seen = self._mark()
        self.last = Pane("kit-last", on_tap=lambda _: do(open_log))
        self._timer, self._count = Timer(lambda: do(self._next)), Pane("kit-grow")
        skip, go_on = (
            parts.button("Skip", lambda: do(self.stop)),
            parts.button("Next", lambda: do(self._next)),
        )
        self.controls = parts.box("kit-row kit-playback", self._count, go_on, skip, self._timer)

    def notice(self) -> None:
        """Begin, if the opponent has moved since the screen was last drawn."""
        session, (game, seen) = self._session, self._seen
        self._seen = self._mark()
        self.playing &= session.at is not None and game is session.game
        if game is session.game and session.can_act and (moves := self._moves(seen)):
            quiet = not any(step.record.dice or step.record.computer for step in session.game.steps[seen:])
            if quiet and session.side and crossing.leaves_alone(session.game, session.side, seen):
                return  # both seats are moving at once, and this one must not be held up
            own_result = bool(self._lines(session.game.steps[seen : moves[0] - 1]))
            self._show_at(moves[0] - 1 if own_result else moves[0])

    def stop(self) -> None:
        if self.playing:
            self._session.at, self.playing = None, False

    def show(self) -> None:
        session = self._session
        end = len(session.game.steps) if session.at is None else session.at
        steps, first = (
            session.game.steps,
            session.since if self.playing or session.at is None else max(end - 1, 0),
        )
        theirs = [at for at in self._moves(first) if at <= end]
        own = self._lines([steps[index] for index in range(first, end) if not session.played_by(index)])
        who, reply = (
            (session.played_by(theirs[-1] - 1), self._lines([steps[theirs[-1] - 1]])) if theirs else ("", [])
        )
        told = _part("Last", own) + _part(words.cut(who, LONGEST_TITLE), reply)
        needed = (session.needed if session.can_act else None) or session.their_dice
        if needed and needed.so_far:
            told = _part("So far", [Line(text=text) for text in needed.so_far[-LINES_SO_FAR:]])
        self.last.show(told)
        parts.reveal(self.controls, self.playing)
        if self.playing:
            moves = len(self._moves(session.since))
            count = f"{who}’s move {len(theirs)} of {moves}" if theirs else self._next_up()
            self._count.show(markup.sentence(count, classes="kit-task"))
        length = sum(len(line.text.split()) for line in reply or own)
        self._timer.start(min(LONGEST, max(SHORTEST, length / WORDS_A_SECOND)) if self.playing else 0)

    def _next_up(self) -> str:
        return "The computer is next" if self._session.game.opponent else "The other seat is next"

    def _mark(self) -> tuple[object, int]:
        return self._session.game, len(self._session.game.steps)

    def _moves(self, after: int) -> list[int]:
        """The place in the game after each move of the opponent's that this viewer is told of."""
        steps = enumerate(self._session.game.steps[after:], after + 1)
        return [at for at, step in steps if self._session.played_by(at - 1) and self._lines([step])]

    def _next(self) -> None:
        if self.playing:
            later = self._moves(self._session.at or 0)
            self._show_at(later[0] if later else len(self._session.game.steps))

    def _show_at(self, at: int) -> None:
        self.playing = bool(self._moves(at))
        self._session.at = at if self.playing else None

    def _lines(self, steps: Sequence[Step]) -> list[Line]:
        lines = (line for step in steps if step.record.action != "use_model" for line in step.record.log)
        return [line for line in lines if may_see(self._session.viewer, line.secret_to)]


def _part(title: str, lines: Sequence[Line]) -> str:
    if not lines:
        return ""
    # They are laid out from the newest, so it is the oldest that are left out.
    told = "".join(f'<div style="order: {-at}">{markup.line(line)}</div>' for at, line in enumerate(lines))
    return f'<div data-tap="log"><small>{escape(title)}</small><div>{told}</div></div>'
