"""What must be mended in the armies, and beside it each side's points limit, to change during the set-up."""

from collections.abc import Iterable
from functools import partial

from kit.core.errors import KitError
from kit.display.prompts import Number
from kit.panels.play.army_notes import notes
from kit.panels.widgets import parts
from kit.panels.widgets.form import Form
from kit.panels.widgets.live import Pane
from kit.play import settings_change
from kit.play.seated_session import SeatedSession
from kit.rules.army_lists import Limit
from kit.rules.settings import abouts


class PointsLimits:
    def __init__(self, session: SeatedSession, do: parts.Do) -> None:
        self._session, self._faults = session, Pane()
        self._form = Form(lambda side, points: do(partial(self._change, side, points)))
        self.widget = parts.column(self._faults, self._form.widget)

    @property
    def _limit(self) -> Limit | None:
        """None if there is none, or it is too late to change it."""
        session, game = self._session, self._session.game
        fixed = session.seated or game.view().turn or not session.can_act
        return None if fixed else game.scenario.rules.armies.limit

    def show(self, faults: Iterable[str]) -> None:
        scenario, limit, told = self._session.game.scenario, self._limit, notes("To mend", [" ".join(faults)])
        asks = [
            Number(
                side,
                f"{side.title()}'s points limit",
                round(limit.points(scenario.settings, side), 2),
                *self._range(limit, side),
                whole=False,
            )
            for side in scenario.sides
            if limit
        ]
        self._faults.show(told)
        self._form.show(asks)
        parts.reveal(self._faults, bool(told))
        parts.reveal(self.widget, bool(told or asks))

    def _range(self, limit: Limit, side: str) -> tuple[float, float]:
        settings, name = self._session.game.scenario.settings, limit.setting[side]
        about, scale = abouts(type(settings))[name], limit.points(settings, side) / getattr(settings, name)
        return about.low * scale, about.high * scale

    def _change(self, side: str, points: float) -> None:
        scenario = self._session.game.scenario
        if not (limit := self._limit):
            raise KitError("The points limit is fixed once the battle starts.")
        low, high = self._range(limit, side)
        if not low <= points <= high:
            raise KitError(f"The {side}'s points limit must be from {low:g} to {high:g}, not {points:g}.")
        changed = scenario.variant(**limit.changed(scenario.settings, side, points))
        if not settings_change.replayed(self._session.game, changed):
            raise KitError("The set-up so far would break that limit. Undo it first, or start a new game.")
        self._session.set_up_again(changed)
