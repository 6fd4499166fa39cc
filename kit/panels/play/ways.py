"""The first choice of a new game: guided, against the computer, between two people, or on a real table."""

from collections.abc import Callable
from functools import partial
from html import escape

from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.play.game import Opponent
from kit.play.seated_session import SeatedSession
from kit.rules.real_table import use_real_table

GUIDED, COMPUTER, PEOPLE, REAL = "Guided first game", "Against the computer", "Two players", "Real table"
PHONES, ON_THE_PHONES = "A phone each", "On the phones"
Way = tuple[str, Callable[[], object]]  # what it is like, and how to begin it


class Ways:
    def __init__(self, session: SeatedSession, do: parts.Do) -> None:
        self._session, self._picking_a_side = session, False
        self.widget = Pane("kit-ways", on_tap=lambda way: do(partial(self.choose, way)))

    def choose(self, way: str) -> None:
        _, begin = self._ways()[way]
        self._picking_a_side = False
        begin()

    def show(self, shown: bool) -> None:
        parts.reveal(self.widget, shown)
        self._picking_a_side &= shown
        buttons = "".join(
            f'<button data-tap="{escape(way)}"><b>{escape(way)}</b><small>{escape(about)}</small></button>'
            for way, (about, _) in self._ways().items()
        )
        asked = "Which side are you?" if self._picking_a_side else "How will you play?"
        self.widget.show(f"{markup.sentence(asked, classes='kit-task')}<div>{buttons}</div>" if shown else "")

    def _ways(self) -> dict[str, Way]:
        session, scenario = self._session, self._session.game.scenario
        rules, ways = scenario.rules, dict[str, Way]()
        if self._picking_a_side:
            ways = {side.title(): ("", partial(self._play, side)) for side in scenario.sides}
            return ways | {"Go back": ("", lambda: None)}
        if session.seated:
            ways[ON_THE_PHONES] = "The kit keeps the table", session.play_on_screen
            return ways | {REAL: ("Your own models and dice", session.play_on_a_real_table)}
        if rules.whole_game and rules.coach:
            ways[GUIDED] = "A coach explains each choice", partial(self._play, rules.coach.side, coached=True)
        ways[PEOPLE] = "Both at this screen", session.play_on_screen
        if session.visitor.address:
            ways[PHONES] = "Each sees only their side", session.open_seats
        if use_real_table in rules.actions:
            ways[REAL] = "Your own models and dice", session.play_on_a_real_table
        if rules.whole_game:
            ways[COMPUTER] = "No rulebook needed", partial(setattr, self, "_picking_a_side", True)
        return ways

    def _play(self, side: str, coached: bool = False) -> None:
        scenario = self._session.game.scenario
        other = scenario.other_side(side)
        self._session.play_against(
            Opponent(side=other, style=next(iter(scenario.styles[other])), coached=coached)
        )
