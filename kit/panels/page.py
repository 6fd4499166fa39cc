"""One scenario's notebook: its panels, and what they share."""

from concurrent.futures import Executor
from functools import cached_property

from kit.panels import markup, parts
from kit.panels.absent import Absent
from kit.panels.after import AfterPanel
from kit.panels.learn import LearnPanel
from kit.panels.live import Landing, Pane, Signpost
from kit.panels.play import PlayPanel
from kit.panels.printing import PrintButton
from kit.panels.rules import RulesPanel
from kit.panels.table import TableView
from kit.panels.variant import OpenVariant
from kit.panels.what_if import WhatIfPanel
from kit.panels.whole_games import WholeGamesPanel
from kit.play import rulings
from kit.play.game import Game
from kit.play.sitting import Sitting
from kit.scenario import Scenario


class Page:
    """Show `briefing`, `learn`, `play`, `after`, `what_if`, `whole_games` and `rules`, each to end a cell."""

    def __init__(self, scenario: Scenario, executor: Executor | None = None) -> None:
        self._given, self._executor = scenario, executor
        self.scenario, self._unruled = rulings.applied(scenario)
        self._sitting = Sitting(Game(self.scenario))
        self._game_id = self.game.id

    @property
    def game(self) -> Game:
        """The game in the `play` panel."""
        return self._sitting.game

    @cached_property
    def briefing(self) -> parts.Panel:
        self._story, self._map = Pane(), TableView(self.scenario.sides)
        self._brief()
        landing = Landing(lambda: not self._sitting.in_play())
        variant = OpenVariant(self.scenario.ruleset, self._open_variant)
        lessons = [("Teach me", "kit-course")] * bool(self.scenario.rules.syllabus)
        signpost = Signpost(ways=[*lessons, ("Play now", "kit-screen")])
        words = parts.column(self._story, signpost, PrintButton(lambda: self.scenario).widget, variant.widget)
        return parts.Panel(landing, parts.box("kit-halves kit-briefing", words, self._map))

    def _brief(self) -> None:
        scenario, (story, goal) = self.scenario, self.scenario.briefing
        self._map.show(scenario.rules.scene(scenario.settings, Game(scenario).view()))
        told = (
            markup.sentence(story, classes="kit-story"),
            markup.sentence("How to win", classes="kit-lead"),
            markup.sentence(goal, classes="kit-story"),
            markup.sentence(f"For {scenario.game}. {scenario.credit}", classes="kit-quiet"),
            markup.sentence(self._unruled, classes="kit-alert"),
        )
        self._story.show("".join(told))

    @cached_property
    def learn(self) -> LearnPanel | Absent:
        return LearnPanel(self.scenario) if self.scenario.rules.syllabus else Absent(self.scenario, "lessons")

    @cached_property
    def play(self) -> PlayPanel:
        return PlayPanel(self._sitting, lambda: self.scenario, self._follow_game)

    @cached_property
    def after(self) -> AfterPanel:
        return AfterPanel(self.scenario, self._executor)

    @cached_property
    def what_if(self) -> WhatIfPanel:
        return WhatIfPanel(self.scenario, lambda: self.game)

    @cached_property
    def whole_games(self) -> WholeGamesPanel | Absent:
        if not self.scenario.rules.whole_game:
            return Absent(self.scenario, "computer players")
        return WholeGamesPanel(self.scenario, self._sitting, self._use, self._executor)

    @cached_property
    def rules(self) -> RulesPanel:
        return RulesPanel(self.scenario, self._given, self._use)

    def _use(self, scenario: Scenario) -> str:
        self._share(scenario)
        if self._sitting.following or self.game.view().turn:
            return "What if now uses this. The game in progress keeps its rules: start a new game to play with these."
        same = self._sitting.set_up_again(scenario)
        self.play.do(lambda: None)
        again = " Its set-up had to start again, with the same forces." * (not same)
        return f"What if and the game above now use this.{again}"

    def _share(self, scenario: Scenario) -> None:
        self.scenario = scenario
        for name in ("learn", "what_if", "whole_games", "rules"):
            if name in vars(self):
                getattr(self, name).use(scenario)
        if "briefing" in vars(self):
            self._brief()

    def _open_variant(self, given: Scenario) -> str:
        self._given, (scenario, self._unruled) = given, rulings.applied(given)
        self._share(scenario)
        self.rules.load(given)
        if self._sitting.following or self.game.steps:
            return "The game in progress keeps its rules: start a new game to play this."
        self.play.do(lambda: self._sitting.begin(Game(scenario)))
        return "The whole page now uses it."

    def _follow_game(self) -> None:
        """A resumed or opened game brings its own rulings to the other panels."""
        game, shown = self.game, self._game_id
        self._game_id = game.id
        if game.id != shown and game.scenario.settings != self.scenario.settings:
            self._share(self.scenario.variant(**dict(game.scenario.settings)))
        if "whole_games" in vars(self):
            self.whole_games.put_secrets_away()
        if "after" in vars(self):
            self.after.follow(game)
