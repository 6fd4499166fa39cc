"""One scenario's notebook: its panels, and what they share."""

import re
from concurrent.futures import Executor
from functools import cached_property, partial
from typing import TypeVar

from kit.core.arguments import instance
from kit.panels.absent import Absent
from kit.panels.editor.panel import RulesPanel
from kit.panels.editor.variant_files import OpenVariant, SaveVariant
from kit.panels.learn.panel import LESSONS, PLAY, LearnPanel, WayBack
from kit.panels.learn.slides import WATCH
from kit.panels.odds.panel import WhatIfPanel
from kit.panels.play.panel import PlayPanel
from kit.panels.print_button import PrintButton
from kit.panels.results.panel import AfterPanel
from kit.panels.simulation.panel import WholeGamesPanel
from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Landing, Pane
from kit.panels.widgets.lookups import Lookups, Terms
from kit.panels.widgets.table import TableView
from kit.play.game import Game
from kit.play.house_rules import HouseRules
from kit.play.seated_session import SeatedSession
from kit.play.variant_folder import VariantFolder
from kit.public import as_public
from kit.rules.settings import changed
from kit.scenario import glossary
from kit.scenario.definition import Scenario

T = TypeVar("T", bound=parts.Panel)
_FOLLOWERS = ("learn", "what_if", "whole_games")


class Page:
    """Show `briefing`, `learn`, `play`, `after`, `what_if`, `whole_games` and `rules`, each to end a cell."""

    def __init__(self, scenario: Scenario, executor: Executor | None = None) -> None:
        instance("scenario", scenario, Scenario, 'a scenario, such as kit.load("orbital-barrage")')
        self._house, self._executor = HouseRules(scenario), executor
        self.variant_folder = VariantFolder()
        self.session = SeatedSession(Game(self.scenario))
        self._game_id, self._game_settings = self.game.id, self.game.scenario.settings
        self._lookups: list[Lookups] = []
        self._shared = dict.fromkeys(_FOLLOWERS, self.scenario)

    @property
    def scenario(self) -> Scenario:
        """For new games, lessons and packs."""
        return self._house.scenario

    @property
    def game(self) -> Game:
        """The game in the `play` panel."""
        game = self.session.game
        game.scenario = as_public(game.scenario)
        return game

    @cached_property
    def briefing(self) -> parts.Panel:
        self._story, self._map = Pane(), TableView(self.scenario.sides)
        self._brief()
        landing = Landing(lambda: not self.session.in_play())
        opening = self._opening()
        variant = parts.box("kit-column kit-open-variant", parts.row(opening.upload), opening.told)
        rules = self.scenario.rules
        ways = [
            way for way, has in ((WATCH, rules.demonstration), (LESSONS, rules.syllabus), (PLAY, True)) if has
        ]
        signpost = Pane("kit-signpost", html=markup.buttons(*ways, main=ways[0]), on_tap=self._set_off)
        words = parts.column(signpost, self._story, PrintButton(self.scenario, self._latest).widget, variant)
        return self._part(
            "briefing", parts.Panel(landing, parts.box("kit-halves kit-briefing", words, self._map))
        )

    def _set_off(self, way: str) -> None:
        if way != PLAY and isinstance(learn := self.learn, LearnPanel):
            learn.do(partial(learn.turn_to, None) if way == WATCH else learn.list_lessons)
        self._go("play" if way == PLAY else "learn")

    def _play_guided(self) -> None:
        if self.scenario.rules.coach:
            self.play.guide()
        self._go("play")

    def _part(self, name: str, panel: T) -> T:
        """A panel whose terms and rule tags can be tapped, and which the others can lead to."""
        self._lookups.append(Lookups(self._terms, partial(self._open_rule, name)))
        panel.add_class(f"kit-part-{name.replace('_', '-')}")
        panel.children = (*panel.children, self._lookups[-1])
        return panel

    def _terms(self) -> Terms:
        return glossary.forms(self.scenario), self.scenario.glossary

    def _go(self, part: str) -> None:
        for lookups in self._lookups:
            lookups.go(part.replace("_", "-"))

    def _open_rule(self, part: str, tag: str) -> None:
        """Open the lesson of a rule whose tag was tapped in `part`. With no lesson, go to the list of rules."""
        scenario = self.game.scenario if part in ("play", "after") else self.scenario
        rule = next((each for each in (tag, *re.findall(r"\w+", tag)) if each in scenario.summaries), "")
        if not (rule and isinstance(learn := self.learn, LearnPanel)):
            self._go("rules")
            return
        name = part.replace("_", " ").capitalize()
        back = None if part == "learn" else WayBack(f"Back to {name}", partial(self._go, part))
        learn.do(partial(learn.open_rule, rule, scenario, back))
        self._go("learn")

    def _brief(self) -> None:
        scenario, (story, goal) = self.scenario, self.scenario.briefing
        self._map.show(scenario.rules.scene(scenario.settings, Game(scenario).view()))
        told = (
            markup.sentence(story, classes="kit-story"),
            markup.sentence("How to win", classes="kit-lead"),
            markup.sentence(goal, classes="kit-story"),
            markup.sentence(f"For {scenario.game}. {scenario.credit}", classes="kit-quiet"),
            markup.sentence(self._house.notice, classes="kit-offer"),
        )
        self._story.show("".join(told))

    @cached_property
    def learn(self) -> LearnPanel | Absent:
        if not self.scenario.rules.syllabus:
            return Absent(self.scenario, "lessons")
        return self._part("learn", LearnPanel(self.scenario, self._play_guided))

    @cached_property
    def play(self) -> PlayPanel:
        return self._part("play", PlayPanel(self.session, self._latest, self.follow_game))

    @cached_property
    def after(self) -> AfterPanel:
        return self._part("after", AfterPanel(self.scenario, self._executor))

    @cached_property
    def what_if(self) -> WhatIfPanel:
        return self._part("what_if", WhatIfPanel(self._house.at_the_table, lambda: self.game))

    @cached_property
    def whole_games(self) -> WholeGamesPanel | Absent:
        if not self.scenario.rules.whole_game:
            return Absent(self.scenario, "computer players")
        saving = SaveVariant(lambda: panel.with_its_forces(self.scenario), self.variant_folder)
        panel: WholeGamesPanel = WholeGamesPanel(
            self.scenario, self.session, self._use, self._executor, saving
        )
        return self._part("whole_games", panel)

    @cached_property
    def rules(self) -> RulesPanel:
        saving = SaveVariant(lambda: self.scenario, self.variant_folder)
        panel = RulesPanel(self._house, self._use, self._share, saving, self._opening())
        return self._part("rules", panel)

    def _opening(self) -> OpenVariant:
        return OpenVariant(self.scenario, self._open_variant)

    def _latest(self) -> Scenario:
        """With any ruling that the club has kept on another page meanwhile."""
        if self._house.refresh():
            self._share()
        return self.scenario

    def _use(self, scenario: Scenario) -> str:
        game, before = self.game, self._house.at_the_table
        changes = changed(self.scenario.settings, scenario.settings)
        under_way = self.session.following or self.session.seated or game.view().turn
        # A game that was resumed during its set-up takes the change, and keeps the rest of its own rules.
        resumed = not under_way and before.settings != self.scenario.settings
        for_the_game = game.scenario.variant(**changes) if resumed else scenario
        self._house.change(scenario)
        if resumed:
            self._house.follow(for_the_game)
        self._share()
        if under_way:
            return "What if now uses this. The game in progress keeps its rules: start a new game to play with these."
        same = self.session.set_up_again(for_the_game)
        self._game_id = self.game.id
        if "play" in vars(self):
            self.play.do(lambda: None)
        told = "What if and the game in Play now use this."
        return told if same else f"{told} Its set-up had to start again, with the same forces."

    def _share(self) -> None:
        """Tell each panel that exists, if its scenario has changed."""
        for name in _FOLLOWERS:
            scenario = self._house.at_the_table if name == "what_if" else self.scenario
            was, self._shared[name] = self._shared[name], scenario
            if name in vars(self) and scenario.to_data() != was.to_data():
                getattr(self, name).use(scenario)
        if "briefing" in vars(self):
            self._brief()
        if "rules" in vars(self):
            self.rules.show()

    def _open_variant(self, given: Scenario) -> str:
        self._house.open(given)
        self._share()
        told = "The game in progress keeps its rules: start a new game to play this."
        if not (self.session.following or self.session.seated or self.game.steps):
            self.play.do(lambda: self.session.begin(Game(self.scenario)))
            told = "The whole page now uses it."
        return f"{told} {self._house.notice}".strip()

    def follow_game(self) -> None:
        """A resumed or opened game brings its rules to What if and the rules' list, and no further."""
        game, shown = self.game, (self._game_id, self._game_settings)
        self._game_id, self._game_settings = game.id, game.scenario.settings
        ruled = self.session.seated and game.scenario.settings != shown[1]  # by the organiser, for the night
        if (game.id != shown[0] or ruled) and game.scenario.settings != self._house.at_the_table.settings:
            self._house.follow(game.scenario)
            self._share()
        if "whole_games" in vars(self):
            self.whole_games.put_secrets_away()
        if "after" in vars(self):
            self.after.follow(game)
