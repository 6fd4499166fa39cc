"""The "After the game" panel: the club's finished games, tallied beside the simulated figure."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from threading import RLock
from typing import Any

from kit.bots.studies import Case
from kit.core import words
from kit.panels.results import report, tallies
from kit.panels.widgets import markup, parts
from kit.panels.widgets.background_run import BackgroundRun, shared_workers
from kit.panels.widgets.download import Download
from kit.panels.widgets.live import Pane
from kit.panels.widgets.on_visible import OnVisible
from kit.play.finished_games import FinishedGame, FinishedGamesIndex, Record, Tally
from kit.play.game import Game
from kit.scenario.definition import Scenario
from kit.simulation.findings import Experiment, Finding
from kit.simulation.match import Match
from kit.simulation.results import Results

GAMES, SEED = 400, 1  # simulated for each tally
LISTED = 8  # games at a time


class AfterPanel(parts.Panel):
    """It reads no save until it is looked at, and plays no game until it is asked. Both are off the main thread."""

    def __init__(self, scenario: Scenario, executor: Executor | None) -> None:
        self._ruleset, self._executor, do = scenario.ruleset, executor, self.do
        self._lock, self._archive = RLock(), FinishedGamesIndex()
        self._record: Record | None = None
        self._tallies: list[Tally] = []
        self._all, self._page, self._awake, self._stale = False, 0, False, False
        self._following: object = None
        self._simulated: dict[object, Results | str] = {}  # for each tally: its results, or why it has none
        self._asked: set[object] = set()  # the tallies to simulate
        self._listed: list[FinishedGame] = []
        self.reading: BackgroundRun[Finding] | None = None
        self.playing: BackgroundRun[Finding] | None = None
        self._playing_for: object = None
        scopes = {False: "This scenario", True: "All scenarios"}
        self._scope = parts.Chooser(scopes, lambda every: do(partial(self._widen, every)))
        self._progress, self._alert = Pane("kit-grow", "kit-quiet"), Pane("kit-alert")
        self._cards, self._notes, self._heading = Pane("kit-tallies"), Pane(), Pane("kit-grow")
        self._newer = parts.button("Newer", partial(do, partial(self._turn, -1)))
        self._older = parts.button("Older", partial(do, partial(self._turn, 1)))
        self._rows = parts.box("kit-column kit-finished")
        self.on_visible = OnVisible(partial(do, self._read))
        again = parts.button("Count again", partial(do, self._try_again))
        self._compare = parts.button("Compare with computer players", partial(do, self._ask), "kit-main")
        super().__init__(
            parts.row(self.on_visible, self._scope.widget, self._progress, again),
            self._cards,
            parts.row(self._compare),
            self._notes,
            self._alert,
            parts.row(self._heading, self._newer, self._older),
            self._rows,
        )
        do(lambda: None)

    def do(self, callback: Callable[[], object]) -> None:
        with self._lock:
            trouble = parts.trouble_with(callback)
            self._complain(parts.trouble_with(self._show) or trouble)

    def follow(self, game: Game) -> None:
        """Count again when the game in Play ends, or changes after its end."""
        now = (game.id, len(game.steps)) if game.over else None
        if now != self._following and self._awake:
            self.do(self._read)
        self._following = now

    def _complain(self, trouble: str) -> None:
        self._alert.show(markup.sentence(trouble))
        parts.reveal(self._alert, bool(trouble))

    def _widen(self, every: bool) -> None:
        self._all, self._page = every, 0
        self._read()

    def _turn(self, pages: int) -> None:
        self._page += pages

    def _leave_out(self, game: FinishedGame) -> None:
        game.leave_out(not game.left_out)
        self._record = self._archive.record()

    def _ask(self) -> None:
        self._asked |= {tally.key for tally in self._tallies}

    def _try_again(self) -> None:
        self._simulated = {key: found for key, found in self._simulated.items() if not isinstance(found, str)}
        self._read()

    # In the background

    def _read(self) -> None:
        self._awake, self._stale = True, self.reading is not None
        if not self.reading:
            steps = (Finding(done) for done in self._archive.catch_up())
            self.reading = BackgroundRun(steps, self._show_reading, self._have_read, self._lock)

    def _show_reading(self, finding: Finding) -> None:
        self._progress.show(f"Reading the saved games: {int(finding.done * 20) * 5}%")

    def _have_read(self, trouble: str) -> None:
        def take_stock() -> None:
            self.reading = None
            self._record = self._archive.record()
            if self._stale:
                self._read()

        self.do(take_stock)
        if trouble:
            self._complain(trouble)

    def _simulate_next(self) -> None:
        """One tally at a time, from the top. A run is dropped when its tally leaves the screen."""
        if self.playing and self._playing_for not in [tally.key for tally in self._tallies]:
            self.playing.dropped = True
            self.playing = None
            self._simulated.pop(self._playing_for, None)
        waiting = [tally for tally in self._tallies if tally.key in self._asked - self._simulated.keys()]
        if self.playing or not waiting:
            return
        key, scenario = waiting[0].key, waiting[0].scenario
        if not scenario.rules.whole_game:
            self._simulated[key] = "This scenario has no computer players."
            self._simulate_next()
            return

        def show(finding: Finding) -> None:
            if finding.runs:
                self._simulated[key] = so_far = Results(experiment.match, SEED)  # the run's own go on growing
                so_far.add(finding.runs[0].results.outcomes)
                self._show_cards()

        def end(trouble: str) -> None:
            self.playing = None
            if trouble:
                self._simulated[key] = trouble
            self._show()

        experiment = Experiment(Match.of(scenario), GAMES, SEED, self._executor or shared_workers())
        findings = (Finding(done, runs=tuple(runs)) for done, runs, _ in experiment.play([Case("")]))
        self.playing, self._playing_for = BackgroundRun(findings, show, end, self._lock), key

    # On the screen

    def _wanted(self, ruleset: str) -> bool:
        return self._all or ruleset == self._ruleset

    def _show(self) -> None:
        record = self._record or Record()
        wanted = (tally for tally in record.tallies() if self._wanted(tally.scenario.ruleset))
        self._tallies = sorted(wanted, key=lambda tally: tally.scenario.ruleset != self._ruleset)
        self._asked |= {tally.key for tally in self._tallies if not tally.scenario.rules.whole_game}
        self._simulate_next()
        self._scope.show(self._all)
        parts.reveal(self._compare, any(tally.key not in self._asked for tally in self._tallies))
        self._progress.show(
            "Reading the saved games…" if self.reading else "Simulating…" if self.playing else ""
        )
        self._show_cards()
        self._show_notes(record)
        self._show_list([game for game in record.games if self._wanted(game.scenario.ruleset)])

    def _show_cards(self) -> None:
        cards = ""
        for tally in self._tallies:
            waiting = "Waiting for the computer players…" if tally.key in self._asked else "Not played yet."
            found = self._simulated.get(tally.key, waiting)
            cards += (
                tallies.card(tally, None, found) if isinstance(found, str) else tallies.card(tally, found, "")
            )
        empty = "No games to count yet. Play one to its end, with two people, and it appears here."
        self._cards.show(cards or markup.sentence(empty if self._record else "The club’s games appear here."))

    def _show_notes(self, record: Record) -> None:
        said = (
            ["In brackets is the 95% interval. In a share of wins, a draw counts half."]
            if self._tallies
            else []
        )
        if others := sum(map(self._wanted, record.computer_games)):
            said.append(f"Not counted: {words.count(others, 'game')} that the computer played in.")
        notes = markup.sentence(" ".join(said), classes="kit-quiet")
        if damaged := [f"In {ruleset}: {why}" for ruleset, why in record.damaged if self._wanted(ruleset)]:
            lead = f"Skipped: {words.count(len(damaged), 'save')} that cannot be read."
            notes += (
                f'<div class="kit-offer kit-skipped">{"".join(map(markup.sentence, [lead, *damaged]))}</div>'
            )
        self._notes.show(notes)

    def _show_list(self, games: list[FinishedGame]) -> None:
        self._page = max(0, min(self._page, (len(games) - 1) // LISTED))
        first = self._page * LISTED
        listed = games[first : first + LISTED]
        some = f": {first + 1} to {first + len(listed)} of {len(games)}" if len(games) > LISTED else ""
        self._heading.show(markup.sentence(f"Finished games{some}" if games else "", classes="kit-lead"))
        for button, more in ((self._newer, first > 0), (self._older, first + LISTED < len(games))):
            parts.reveal(button, len(games) > LISTED)
            button.disabled = not more
        old, shown = self._rows.children, self._listed
        rows = [old[shown.index(game)] if game in shown else self._row(game) for game in listed]
        self._rows.children, self._listed = rows, listed
        parts.discard(row for row in old if row not in rows)

    def _row(self, game: FinishedGame) -> Any:
        return parts.box(
            "kit-row kit-left-out" if game.left_out else "kit-row",
            Pane("kit-result", html=tallies.entry(game)),
            Download("Report", lambda: report.file(game.open(), game.when), self.do),
            parts.button(
                "Put back" if game.left_out else "Leave out", partial(self.do, partial(self._leave_out, game))
            ),
        )
