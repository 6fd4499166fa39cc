"""The big screen. It follows the autosaves, and is only ever given the public view."""

import time
from collections.abc import Callable
from functools import partial

from kit.core.errors import KitError
from kit.panels.widgets import markup, parts
from kit.panels.widgets.bookmark import Bookmark
from kit.panels.widgets.game_viewer import GameViewer
from kit.panels.widgets.live import Live, Pane, script
from kit.panels.widgets.tab_poller import TabPoller
from kit.play.autosave import AutosaveVersion, SavedGames, newest_first
from kit.play.game import Game
from kit.rules.referee import TABLE

DWELL_SECONDS = 20  # before it turns back to a game that it left, so that two tables do not make it flicker


class _LargeLettering(Live):
    _esm = script("lettering.js")


class Projector(parts.Panel):
    """Shows the game that was last played, of any scenario, or stays on the one whose id is `stay_on`."""

    def __init__(self, stay_on: str = "", clock: Callable[[], float] = time.monotonic) -> None:
        self._stay_on, self._clock = stay_on, clock
        self._shown: AutosaveVersion | None = None
        self._seen: set[str] = set()
        self._unreadable: set[AutosaveVersion] = set()
        self._unplayed: set[AutosaveVersion] = set()
        self._since = 0.0
        self._onlookers: dict[str, GameViewer] = {}
        self._title, self._notice, self._stage = (
            Pane("kit-title"),
            Pane("kit-notice"),
            parts.box("kit-showing"),
        )
        self._stay = parts.button("", partial(self._do, self._stay_or_follow))
        tab_poller = TabPoller(partial(self._do, lambda: None))
        tab_poller.watching = True
        top = parts.box("kit-row kit-marquee", self._title, self._stay)
        unseen = tab_poller, Bookmark(lambda: {"game": self._stay_on}), _LargeLettering()
        super().__init__(top, self._notice, self._stage, *unseen)
        self.add_class("kit-projector")
        self._do(lambda: None)

    def _do(self, callback: Callable[[], None]) -> None:
        notice = parts.trouble_with(callback) or parts.trouble_with(self._look)
        if not self._shown and not notice:
            notice = (
                "That game cannot be found on this computer."
                if self._stay_on
                else "No game yet. Begin one on any screen, and it will appear here."
            )
        self._notice.show(markup.sentence(notice))
        parts.reveal(self._notice, bool(notice))
        self._stay.description = "Follow the latest game" if self._stay_on else "Stay on this game"
        parts.reveal(self._stay, bool(self._shown or self._stay_on))

    def _stay_or_follow(self) -> None:
        self._stay_on = self._shown.id if self._shown and not self._stay_on else ""
        self._seen.clear()

    def _wanted(self) -> list[AutosaveVersion]:
        games = [saved for saved in newest_first() if saved not in self._unreadable]
        if self._stay_on:
            return [saved for saved in games if saved.id == self._stay_on]
        if self._shown and self._clock() - self._since < DWELL_SECONDS:
            return [saved for saved in games if saved.id == self._shown.id or saved.id not in self._seen]
        return games

    def _look(self) -> None:
        """A game in which nothing has been played is shown only for want of any other."""
        wanted = self._wanted()
        for saved in wanted:
            if saved not in self._unplayed and self._turn_to(saved, only_if_played=True):
                return
        for saved in wanted:
            if saved in self._unplayed and self._turn_to(saved, only_if_played=False):
                return

    def _turn_to(self, saved: AutosaveVersion, only_if_played: bool) -> bool:
        if saved == self._shown:
            return True
        try:
            game = SavedGames(saved.ruleset).read(saved.id)
        except KitError:
            self._unreadable.add(saved)  # until it is next written
            return False
        if only_if_played and not (game.steps or game.undone):
            self._unplayed.add(saved)
            return False
        if not self._shown or saved.id != self._shown.id:
            self._since = self._clock()
        self._seen.add(saved.id)
        self._shown = saved
        self._show(game)
        return True

    def _show(self, game: Game) -> None:
        scenario = game.scenario
        if scenario.ruleset not in self._onlookers:
            self._onlookers[scenario.ruleset] = GameViewer(scenario.sides)
        game_viewer = self._onlookers[scenario.ruleset]
        game_viewer.show(game, TABLE)
        verdict = game.score(TABLE).verdict if game.over else ""
        self._title.show(markup.sentence(scenario.title) + markup.sentence(verdict, classes="kit-verdict"))
        self._stage.children = [game_viewer.widget]
