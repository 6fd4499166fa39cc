"""A quick answer to "Is it fair?", from whole games between computer players."""

import threading
from concurrent.futures import Executor
from html import escape

from kit.panels.widgets import markup
from kit.panels.widgets.background_run import BackgroundRun, shared_workers
from kit.panels.widgets.live import Pane
from kit.rules.ledger import DRAW
from kit.rulesets.custom.mission import Mission
from kit.scenario.definition import from_mission
from kit.simulation.findings import Experiment, Finding
from kit.simulation.match import Match
from kit.simulation.who_wins import who_wins

GAMES = 200
_LIMITS = (
    "These are simulated games, with the example forces and the kit's own simple model of fighting. "
    "For a longer check, and for what would mend it, save the scenario and open its Whole games."
)


class Fairness:
    def __init__(self, executor: Executor | None) -> None:
        self.widget, self._executor, self._lock = Pane("kit-fairness"), executor, threading.RLock()
        self.run: BackgroundRun[Finding] | None = None
        self._mission: Mission | None = None
        self._finding, self._before = Finding(0), ""

    def ask(self, mission: Mission) -> None:
        """Begin to play a mission, unless its answer is here already."""
        with self._lock:
            if mission == self._mission:
                return
            self.stop()
            if self._finding.done >= 1 and self._finding.runs:
                self._before = f"<h3>The time before</h3>{_bar(self._finding)}"
            match = Match.of(from_mission(mission))
            findings = who_wins(Experiment(match, GAMES, 1, self._executor or shared_workers()))
            self._mission = mission
            self._show(Finding(0))
            self.run = BackgroundRun(findings, self._show, self._end, self._lock)

    def stop(self, forget: bool = False) -> None:
        with self._lock:
            if self.run:
                self.run.dropped = True
            if forget or self._finding.done < 1:
                self._mission, self._finding = None, Finding(0)
            self._before = "" if forget else self._before

    def _show(self, finding: Finding) -> None:
        self._finding = finding
        waiting = (
            f'<p>Computer players are playing {GAMES} games…</p><progress value="{finding.done}"></progress>'
        )
        left_out = " ".join(self._mission.left_out if self._mission else ())
        told = [
            "<h3>Who wins</h3>",
            _bar(finding) if finding.runs else "",
            waiting if finding.done < 1 else "",
            *map(markup.sentence, finding.sentences),
            markup.sentence(left_out and f"Left out of these games: {left_out}", classes="kit-offer"),
            self._before,
            markup.sentence(_LIMITS, classes="kit-quiet"),
        ]
        self.widget.show("".join(told))

    def _end(self, trouble: str) -> None:
        if trouble:
            self._mission = None
            self.widget.show(markup.sentence(trouble, classes="kit-alert"))


def _bar(finding: Finding) -> str:
    results = finding.runs[0].results
    first, second = results.match.scenario.sides
    shares = (
        f'<span class="kit-share-{n}" style="flex-grow: {share:.3f}">{escape(name.title())}<b>{share:.0%}</b></span>'
        for n, name in enumerate((first, DRAW, second))
        if (share := results.winner[name])
    )
    return f'<div class="kit-shares">{"".join(shares)}</div>'
