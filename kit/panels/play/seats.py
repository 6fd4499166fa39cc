"""Who plays: two people, or a person and the computer."""

from functools import partial

from kit.display.prompts import Pick
from kit.panels.widgets import parts
from kit.panels.widgets.form import Form
from kit.play.game import Opponent
from kit.play.session import Session

_PEOPLE = "Two people"


class Seats:
    def __init__(self, session: Session, do: parts.Do) -> None:
        scenario = session.game.scenario
        styles = scenario.styles if scenario.rules.whole_game else {}
        self._session, self._choices = session, dict[str, Opponent | None]({_PEOPLE: None})
        for side, names in styles.items():
            self._choices |= {f"Computer {side}: {name}": Opponent(side=side, style=name) for name in names}
        self._form = Form(lambda _, text: do(partial(session.play_against, self._choices[text])), "kit-seats")
        self.widget = self._form.widget
        parts.reveal(self.widget, bool(styles))

    def show(self) -> None:
        against = self._session.game.opponent
        now = f"Computer {against.side}: {against.style}" if against else _PEOPLE
        now = now if now in self._choices else _PEOPLE
        self._form.show([Pick("players", "Players", now, {text: text for text in self._choices})])
