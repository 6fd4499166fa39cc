"""Who plays: two people, or a person and the computer."""

from functools import partial

from kit.panels import parts
from kit.panels.form import Form
from kit.play.game import Opponent
from kit.play.sitting import Sitting
from kit.rules.prompts import Pick

_PEOPLE = "Two people"


class Seats:
    def __init__(self, sitting: Sitting, do: parts.Do) -> None:
        scenario = sitting.game.scenario
        styles = scenario.styles if scenario.rules.whole_game else {}
        self._sitting, self._choices = sitting, dict[str, Opponent | None]({_PEOPLE: None})
        for side, names in styles.items():
            self._choices |= {f"Computer {side}: {name}": Opponent(side=side, style=name) for name in names}
        self._form = Form(
            lambda _, text: do(partial(sitting.play_against, self._choices[text])), "kit-inline kit-seats"
        )
        self.widget = self._form.widget
        parts.reveal(self.widget, bool(styles))

    def show(self) -> None:
        now = next(
            (text for text, each in self._choices.items() if each == self._sitting.game.opponent), _PEOPLE
        )
        self._form.show([Pick("players", "Players", now, {text: text for text in self._choices})])
