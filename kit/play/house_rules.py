"""The settings that one page plays by: its scenario's, then the club's rulings, then its own changes."""

from typing import Any

from kit.core.errors import KitError
from kit.play import rulings
from kit.rules.settings import changed
from kit.scenario.definition import Scenario


class HouseRules:
    scenario: Scenario  # for new games, lessons and packs
    usual: Scenario  # the same, without this page's changes
    notice: str  # names the club's rulings that are not in use

    def __init__(self, given: Scenario) -> None:
        self.open(given)

    def open(self, given: Scenario) -> None:
        self._given = given
        self.usual, self.notice = rulings.applied(given)
        self.change(self.usual)

    def change(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._resumed: Scenario | None = None

    def follow(self, played: Scenario) -> None:
        """A resumed game has rules of its own. They last until the next game or change, and are never kept."""
        self._resumed = played

    @property
    def at_the_table(self) -> Scenario:
        """For questions about the game on screen."""
        own = changed(self.scenario.settings, self._resumed.settings) if self._resumed else {}
        return self.scenario.variant(**own) if own else self.scenario

    def refresh(self) -> bool:
        """Read the club's rulings again, as another page may have kept some. True if that changed anything."""
        own, before = self._own(), (self.usual.settings, self.notice)
        self.usual, self.notice = rulings.applied(self._given)
        if (self.usual.settings, self.notice) == before:
            return False
        try:
            self.scenario = self.usual.variant(**own)
        except KitError as error:
            self.notice = f"Your club’s latest rulings do not go with this page’s changes. {error}"
        return True

    def keep(self) -> None:
        """Add this page's rulings to the club's. An earlier ruling goes only if it was changed here."""
        self.refresh()
        rulings.keep(self.scenario, self._standing())
        self.usual, self.notice = rulings.applied(self._given)

    def is_kept(self) -> bool:
        if not (kept := rulings.readable(self._given)):
            return False
        published = dict(self._given.as_published().settings)
        return published | kept == published | rulings.to_keep(self.scenario) | self._standing()

    def forget(self) -> None:
        rulings.forget(self._given)
        self.usual, self.notice = rulings.applied(self._given)

    def _own(self) -> dict[str, Any]:
        return changed(self.usual.settings, self.scenario.settings)

    def _standing(self) -> dict[str, Any]:
        """The club's departures from the kit's readings, but for those that were changed on this page."""
        published, own = self._given.as_published().settings, self._own()
        kept = rulings.readable(self._given).items()
        return {name: value for name, value in kept if name not in own and value != getattr(published, name)}
