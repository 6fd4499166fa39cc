"""The headline, the reason for each change of score, and the score line by line."""

from collections import Counter
from html import escape

from kit.core import words
from kit.display.charts import Curves
from kit.panels.widgets import markup, parts
from kit.panels.widgets.chart import ChartView
from kit.panels.widgets.live import Pane
from kit.play.session import Session
from kit.rules.ledger import Ledger

MOST_REASONS = 3


class Headline:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.widget, self.reasons = Pane("kit-headline"), Pane("kit-reasons")
        self._before: tuple[object, Ledger] | None = None

    def show(self) -> None:
        game, viewer, at = self._session.game, self._session.viewer, self._session.at
        ledger, whose = game.score(viewer, at), (game, viewer)
        before = self._before[1] if self._before and self._before[0] == whose else ledger
        self._before = whose, ledger
        self.widget.show(markup.headline(game.status(viewer, at), ledger, self._session.view().over))
        if before is ledger or before.entries != ledger.entries:
            self.reasons.show(_reasons(before, ledger))


def _reasons(before: Ledger, now: Ledger) -> str:
    """Each side's change of total, with the lines that it has gained, or else lost."""
    told = []
    for side in now.sides if before.begun and now.begun else ():
        had, has = (Counter(entry for entry in each.entries if entry.side == side) for each in (before, now))
        if change := now[side] - before[side]:
            gained, lost = ([entry.reason for entry in more] for more in (has - had, had - has))
            why = "; ".join(gained[:MOST_REASONS]) or f"No longer: {'; '.join(lost[:MOST_REASONS])}"
            told.append(f"<div><b>{markup.side(side, now.sides)} {change:+g}</b> {escape(why)}</div>")
    return "".join(told)


class ScoreTab:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._ledger, self._chart = Pane(), ChartView(session.game.scenario.sides, 200)
        self.widget = parts.column(self._ledger, self._chart.widget)

    def show(self) -> None:
        game, viewer, at = self._session.game, self._session.viewer, self._session.at
        ledger, over = game.score(viewer, at), self._session.view().over
        title = "Final score" if over else "Score if the game ended now" if ledger.begun else ""
        notice = markup.sentence(game.scenario.changes_notice(), classes="kit-offer")
        self._ledger.show(markup.sentence(title, classes="kit-lead") + markup.score(ledger) + notice)
        by_turn, turn = game.scores_by_turn(viewer, at), game.scenario.rules.turn
        lines = {side: {n: score[side] for n, score in by_turn.items() if n} for side in ledger.sides}
        unit = words.capital(by_turn[max(by_turn)].unit)
        self._chart.show(Curves(f"{unit} by {turn}", turn.title(), lines) if max(by_turn) else None)
