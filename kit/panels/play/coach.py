"""The coach of a guided game: what the choice is and why it matters, and a move to suggest."""

from kit.display.scene import Shape
from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.play import coach
from kit.play.session import Session

SUGGEST, FOLLOW, DECLINE = "Suggest a move", "Do that", "I’ll choose"


class CoachView:
    def __init__(self, session: Session, do: parts.Do) -> None:
        self._session = session
        self._suggestion: coach.Suggestion | None = None
        self._for: object = None  # the position that it was made for
        taps = {SUGGEST: self._suggest, FOLLOW: self._follow, DECLINE: self._decline}
        self.widget = Pane("kit-coach", on_tap=lambda label: do(taps[label]))

    @property
    def suggesting(self) -> bool:
        return self._suggestion is not None

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return self._suggestion.advice.shapes if self._suggestion else ()

    def show(self, shown: bool) -> None:
        session, html = self._session, ""
        if not shown or self._for != self._position():
            self._decline()
        if self._suggestion:
            said = markup.sentence(self._suggestion.advice.text)
            html = said + markup.buttons(FOLLOW, DECLINE, main=FOLLOW)
        elif shown and (why := coach.explanation(session.game)):
            html = markup.sentence(why) + (markup.buttons(SUGGEST) if coach.can_suggest(session.game) else "")
        self.widget.show(html)
        parts.reveal(self.widget, bool(html))

    def _position(self) -> object:
        game = self._session.game
        return game, game.steps[-1:]

    def _suggest(self) -> None:
        self._session.complain("")
        self._suggestion, self._for = coach.suggestion(self._session.game), self._position()

    def _follow(self) -> None:
        if self._suggestion:
            move = self._suggestion.move
            self._decline()
            self._session.act(move.action.__name__, move.args)

    def _decline(self) -> None:
        self._suggestion = None
