"""The "Whole games" panel: computer players, many games, and what they came to."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from html import escape
from threading import RLock
from typing import Any

from kit.armies.draft import ACTION as IMPORT
from kit.core import words
from kit.core.form_errors import labelled
from kit.display import chart_tables
from kit.display.prompts import Number, Pick
from kit.panels.editor.variant_editor import VariantEditor
from kit.panels.editor.variant_files import SaveVariant
from kit.panels.simulation import study_page
from kit.panels.simulation.watch import Watch
from kit.panels.widgets import markup, parts
from kit.panels.widgets.background_run import BackgroundRun, shared_workers
from kit.panels.widgets.chart import ChartView
from kit.panels.widgets.download import Download
from kit.panels.widgets.form import Form
from kit.panels.widgets.live import Pane
from kit.play.session import Session
from kit.rules.referee import TABLE
from kit.rules.settings import changed
from kit.scenario.definition import Scenario
from kit.simulation import csv_export, own_forces
from kit.simulation.findings import Claim, Experiment, Finding, Run
from kit.simulation.match import Match
from kit.simulation.results import MOST_SHOWN
from kit.simulation.runs import MOST_GAMES
from kit.simulation.tools import CHECK, TOOLS, worth_changing

MOST_CHARTS, MOST_KEPT = 4, 12
FORCES = {"example": "The example", "play": "The game in Play"}
OWN_ARMIES = "For your own armies, use Play ▸ Menu ▸ Armies."


def _fold(title: str, html: str) -> str:
    return f'<details class="kit-basis"><summary>{title}</summary>{html}</details>'


def _folded(claim: Claim) -> str:
    """With whatever can be watched from it. A tap names a game, a place in it and its case."""
    more = "".join(
        f'<button class="kit-button" data-tap="{number}/{at}/{escape(run.case.label)}">{escape(label)}</button>'
        for label, run, number, at, _ in claim.sights
    )
    more = more and f'<div class="kit-row">{more}</div>'
    more += "".join(map(study_page.drawn, claim.charts))
    if run := claim.games:
        rows = run.results.rows(MOST_SHOWN)
        more += markup.sentence("Tap a game to watch it. Every game is in the CSV.", classes="kit-quiet")
        more += chart_tables.records(rows, [f"{n + 1}//{run.case.label}" for n in range(len(rows))])
    return claim.folded(more)


class WholeGamesPanel(parts.Panel):
    """It plays only when it is asked to. `on_change` is given each changed scenario."""

    def __init__(
        self,
        scenario: Scenario,
        session: Session,
        on_change: Callable[[Scenario], object],
        executor: Executor | None,
        saving: SaveVariant,
    ) -> None:
        self._scenario, self._session, self._executor, do = scenario, session, executor, self.do
        self._tool, self._told = next(iter(TOOLS)), {title: dict[str, Any]() for title in TOOLS}
        self._styles, self._seed = dict(Match.of(scenario).styles), 1
        self._lock, self._finding, self._viewer = RLock(), Finding(0), TABLE
        self._on_change, self._own_change = on_change, False
        self._forces: str | None = None  # until somebody chooses
        self._tried: dict[str, Any] = {}  # the changes made here, which a game under way does not take
        self._experiment: Experiment | None = None
        self.background_run: BackgroundRun[Finding] | None = None
        self._asked, self._answered = "", dict[str, Finding]()  # so that turning back to a tab is instant
        self._tabs = parts.Chooser(
            {title: title for title in TOOLS}, lambda t: do(partial(self._open, t)), "kit-tabs"
        )
        self._intro, self._alert, self._progress = Pane(), Pane("kit-alert"), Pane("kit-progress")
        self._answer, self._basis = (
            Pane("kit-finding", on_tap=lambda tap: do(partial(self._look, tap))),
            Pane(),
        )
        self._form = Form(lambda name, value: do(partial(self._tell, name, value)))
        self._players = Form(lambda name, value: do(partial(self._choose, name, value)))
        self._charts = [
            ChartView(
                scenario.sides, 170 if number else 320, lambda case: do(partial(self._watch.open, case))
            )
            for number in range(MOST_CHARTS)
        ]
        self._stop = parts.button("Stop", partial(do, self._halt))
        self._again = parts.button("Play the games", partial(do, self._start), "kit-main")
        self._adopt = parts.button("Use that value", partial(do, self._take_up), "kit-main")
        self._variant_editor = VariantEditor(self._change, do, worth_changing(Match.of(scenario)), saving)
        self._watch = Watch(scenario.sides, scenario.rules.turn, do)
        self._keep = Download("A page to keep", self._page, do)
        self._exports = parts.row(
            Download("Results (CSV)", partial(self._sheet, "results", csv_export.summary), do),
            Download("Every game (CSV)", partial(self._sheet, "games", csv_export.every_game), do),
        )
        self._gallery = parts.box("kit-gallery", *(chart.widget for chart in self._charts))
        running = parts.row(self._progress, self._stop, self._again, self._keep, self._adopt)
        main = (self._intro, self._form.widget, running, self._alert, self._answer, self._gallery)
        heading = Pane(html=markup.sentence("The computer players", classes="kit-lead"))
        side = (self._variant_editor.widget, heading, self._players.widget, self._basis, self._exports)
        self._results = parts.column(self._watch.widget)
        super().__init__(
            self._tabs.widget,
            parts.box("kit-bench", parts.column(*main), parts.column(*side)),
            self._results,
        )
        do(lambda: None)

    def do(self, callback: Callable[[], object]) -> None:
        with self._lock:
            trouble = parts.trouble_with(callback)
            trouble = parts.trouble_with(self._show_controls) or trouble
            self._complain(trouble)

    def use(self, scenario: Scenario) -> None:
        with self._lock:
            self._scenario, self._asked, self._answered = scenario, "", {}
            self._tried = {name: new for name, new in self._tried.items() if (name, new) in scenario.settings}
        self.do(self._start if self._own_change else self._clear)

    def _change(self, scenario: Scenario) -> object:
        """A change that is made here asks for the games on show again. One from another panel does not."""
        self._own_change = bool(self.background_run or self._finding.runs)
        self._tried |= changed(self._scenario.settings, scenario.settings)
        try:
            return self._on_change(scenario)
        finally:
            self._own_change = False

    def put_secrets_away(self) -> None:
        """Chances that rest on one side's secrets go when its view does. So do those of forces now replaced."""
        if self._viewer not in (TABLE, self._session.viewer) or self._from_game != self._shown_from_game:
            self.do(self._clear)

    @property
    def _from_game(self) -> bool:
        """Unless somebody chooses, lists that have been brought in for a game to come are what is played."""
        if self._forces:
            return self._forces == "play"
        game = self._session.game
        return not game.view().turn and any(step.record.action == IMPORT for step in game.steps)

    @property
    def _seat(self) -> str:
        return self._session.viewer if self._session.viewer in self._scenario.sides else TABLE

    def _match(self, viewer: str = TABLE) -> Match:
        if not self._from_game:
            return Match.of(self._scenario, self._styles)
        game = self._session.game
        return Match.from_game(
            game, game.scenario.variant(**self._tried), self._styles, viewer, self._session.at
        )

    def with_its_forces(self, scenario: Scenario) -> Scenario:
        """The scenario, with any forces from Play that are being studied here."""
        return own_forces.kept_in(scenario, self._match().view)

    def _look(self, tap: str) -> None:
        number, at, case = tap.split("/", 2)
        sights = (sight for claim in self._finding.claims for sight in claim.sights)
        games = (
            sight.game for sight in sights if (sight.run.case.label, sight.number) == (case, int(number))
        )
        self._watch.open(case, int(number), int(at) if at else None, next(games, None))

    def _open(self, tool: str) -> None:
        self._tool = tool
        self._start()

    def _tell(self, name: str, value: Any) -> None:
        if name == "seed":
            self._seed = value
        else:
            self._told[self._tool][name] = value
        self._start()

    def _choose(self, name: str, choice: str) -> None:
        if name in self._styles:
            self._styles[name] = choice
        else:
            self._forces = choice
        self._start()

    def _take_up(self) -> None:
        self._tool = self._tool if self._tool == CHECK else "Compare"
        # With the forces' own points, so that a print gives the right ones.
        fitted = own_forces.fitted(self._scenario, self._match().view)
        self._change(self._scenario.variant(**fitted | dict(self._finding.proposal)))

    def _halt(self) -> None:
        if self.background_run:
            self.background_run.stopped = True

    def _clear(self) -> None:
        if self.background_run:
            self.background_run.dropped = True
        self.background_run, self._viewer = None, TABLE
        self._watch.close()
        self._show(Finding(0))

    def _start(self) -> None:
        tool = TOOLS[self._tool]
        self._clear()
        self._viewer = self._seat if self._from_game else TABLE
        match = self._match(self._viewer)
        told: dict[str, Any] = {ask.name: ask.value for ask in self._asks()}
        precision = None if "games" in self._told[self._tool] else tool.precision
        executor = self._executor or shared_workers()
        experiment = Experiment(match, told["games"], told["seed"], executor, precision)
        self._experiment = experiment
        self._asked = "" if self._from_game else repr((self._tool, told, self._styles, precision))
        if self._asked in self._answered:
            self._show(self._answered[self._asked])
            return
        labels = {ask.name: ask.label for ask in self._asks()}

        def findings() -> Iterator[Finding]:
            with labelled(labels):
                yield from tool.findings(told, experiment)

        self.background_run = BackgroundRun(findings(), self._show, self._end, self._lock)
        self._show(Finding(0))

    def _asks(self) -> list[Number | Pick]:
        tool, told = TOOLS[self._tool], self._told[self._tool]
        own = tool.asks(told, self._match())
        label = "Games a case" if tool.cases else "Games"
        games = Number("games", label, told.get("games", tool.games), 1, MOST_GAMES)
        return [*own, games, Number("seed", "Seed", self._seed, 0, MOST_GAMES)]

    def _show_controls(self) -> None:
        styles, whole = self._scenario.styles, self._scenario.whole_game
        self._shown_from_game = self._from_game
        self._tabs.show(self._tool)
        self._intro.show(markup.sentence(TOOLS[self._tool].intro + self._whence(), classes="kit-quiet"))
        self._form.show(self._asks())
        self._variant_editor.show(self._scenario)
        sides = (
            Pick(side, side.title(), self._styles[side], {name: words.capital(name) for name in names})
            for side, names in styles.items()
        )
        forces = Pick("Forces", "Forces", "play" if self._from_game else "example", FORCES)
        chosen = (
            f"{words.capital(name)} ({side}): {styles[side][name]}" for side, name in self._styles.items()
        )
        players = "".join(map(markup.sentence, chosen))
        if self._tool == CHECK:  # which plays every style
            every = "".join(map(markup.sentence, study_page.styles(self._scenario)))
            players = _fold("What each style does", every)
        self._players.show([forces] if self._tool == CHECK else [*sides, forces])
        simulated = (
            "Figures are simulated, with 95% intervals in brackets. In a share of wins, a draw counts half."
        )
        basis = "".join(map(markup.sentence, (*whole.basis, "More is in Rules, under What is assumed.")))
        assumed = _fold("How these games differ from real ones", basis)
        own = "" if self._from_game else markup.sentence(OWN_ARMIES, classes="kit-quiet")
        self._basis.show(own + players + assumed + markup.sentence(simulated, classes="kit-quiet"))
        self._show_progress()

    def _whence(self) -> str:
        if not self._from_game:
            return ""
        view = self._session.game.view(at=self._session.at)
        if view.over or not view.turn:
            return " The games use the forces and table in Play."
        whence = (
            " Each game goes on from the one in Play, where its replay stands, with its forces and rules."
        )
        if not self._scenario.rules.secrets:
            return whence
        known = "What is secret" if self._viewer == TABLE else f"What is hidden from the {self._viewer}"
        return f"{whence} {known} is not used, but guessed afresh for each game."

    def _show(self, finding: Finding) -> None:
        self._finding = finding
        lead, *more = finding.sentences or ("",)
        said = [markup.sentence(lead, classes="kit-lead"), *map(markup.sentence, more)]
        self._answer.show("".join([*said, *map(_folded, finding.claims)]))
        for number, view in enumerate(self._charts):
            if number < len(finding.charts):
                view.show(finding.charts[number])
            parts.reveal(view.widget, number < len(finding.charts))
        parts.mark(self._gallery, "kit-several", len(finding.charts) > 1)
        self._show_progress()

    def _show_progress(self) -> None:
        running, finding = self.background_run is not None, self._finding
        games = finding.games
        state = "so far" if running else "played" if finding.done >= 1 else "played before it was stopped"
        text = f"Games {state}: {games:,}" if games else "Starting…" if running else ""
        if running and finding.doing:
            text = f"{finding.doing}. {text}"
        self._progress.show(
            f'<progress value="{finding.done:.3f}"></progress><span>{text}</span>' if text else ""
        )
        parts.reveal(self._stop, running)
        parts.reveal(self._again, not running and (finding.done < 1 or self._from_game))
        # A check has confirmed its mend long before its other questions are answered.
        checked = self._tool == CHECK
        self._adopt.description = "Use that mend" if checked else "Use that value"
        parts.reveal(self._adopt, bool(finding.proposal) and (checked or (finding.done >= 1 and not running)))
        parts.mark(self._again, "kit-main", not (finding.done >= 1 or finding.proposal))
        parts.reveal(self._keep, bool(games or finding.sentences) and not running)
        parts.reveal(self._exports, bool(finding.runs) and not running)
        self._watch.show(finding.runs, finding.typical)

    def _end(self, trouble: str) -> None:
        self.background_run = None
        if self._asked and self._finding.done >= 1:
            self._answered = dict([*self._answered.items(), (self._asked, self._finding)][-MOST_KEPT:])
        self._show_progress()
        if trouble:
            self._complain(trouble)

    def _complain(self, trouble: str) -> None:
        self._alert.show(markup.sentence(trouble))
        parts.reveal(self._alert, bool(trouble))
        for earlier in (self._answer, self._gallery, self._results):  # or it would pass for the answer
            parts.reveal(earlier, not trouble)
        if trouble:
            for offer in (self._keep, self._exports, self._adopt):
                parts.reveal(offer, False)

    def _page(self) -> tuple[str, bytes]:
        assert self._experiment
        return f"{self._scenario.name} study.html", study_page.page(self._experiment, self._finding).encode()

    def _sheet(self, what: str, write: Callable[[Sequence[Run]], str]) -> tuple[str, bytes]:
        # With a byte-order mark, or Excel misreads accents and quotes.
        return f"{self._scenario.name} simulated {what}.csv", write(self._finding.runs).encode("utf-8-sig")
