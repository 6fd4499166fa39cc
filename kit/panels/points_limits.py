"""What must be mended in the armies, and beside it each side's points limit, to change during the set-up."""

from collections.abc import Iterable
from functools import partial

from kit.panels import parts
from kit.panels.form import Form
from kit.panels.live import Pane
from kit.panels.notes import notes
from kit.play import set_up
from kit.play.sitting import Sitting
from kit.rules.armies import Limit
from kit.rules.errors import KitError
from kit.rules.prompts import Number
from kit.rules.settings import abouts


class PointsLimits:
    def __init__(self, sitting: Sitting, do: parts.Do) -> None:
        self._sitting, self._faults = sitting, Pane()
        self._form = Form(lambda side, points: do(partial(self._change, side, points)))
        self.widget = parts.column(self._faults, self._form.widget)

    @property
    def _limit(self) -> Limit | None:
        """None if there is none, or it is too late to change it."""
        game = self._sitting.game
        return game.scenario.rules.armies.limit if self._sitting.can_act and not game.view().turn else None

    def show(self, faults: Iterable[str]) -> None:
        scenario, limit, told = self._sitting.game.scenario, self._limit, notes("To mend", [" ".join(faults)])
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
        settings, name = self._sitting.game.scenario.settings, limit.setting[side]
        about, scale = abouts(type(settings))[name], limit.points(settings, side) / getattr(settings, name)
        return about.low * scale, about.high * scale

    def _change(self, side: str, points: float) -> None:
        scenario = self._sitting.game.scenario
        if not (limit := self._limit):
            raise KitError("The points limit is fixed once the battle starts.")
        low, high = self._range(limit, side)
        if not low <= points <= high:
            raise KitError(f"The {side}'s points limit must be from {low:g} to {high:g}, not {points:g}.")
        changed = scenario.variant(**limit.changed(scenario.settings, side, points))
        if not set_up.replayed(self._sitting.game, changed):
            raise KitError("The set-up so far would break that limit. Undo it first, or start a new game.")
        self._sitting.set_up_again(changed)
