"""The referee of a simulated game, which counts each side's losses by their cause."""

from typing import Any

from kit.bots.studies import Loss
from kit.rules.actions import Move
from kit.rules.dice import Dice
from kit.rules.referee import ASSAULTS, SHOOTING, SilentReferee
from kit.rules.settings import Settings

OTHER = "Other causes"


class CountingReferee(SilentReferee[Settings]):
    def __init__(self, settings: Settings, dice: Dice, stand_in: object, state: Any) -> None:
        super().__init__(settings, dice, stand_in=stand_in)
        self.contact = 0  # the turn of the first shot or assault
        self._lost: dict[tuple[str, str, bool], int] = {}
        self._cause: str | None = OTHER
        self._by: str | None = None
        self._units, self._turn = state.units, state.turn
        self._standing = sum([len(unit.models) for unit in state.units])

    @property
    def losses(self) -> tuple[Loss, ...]:
        return tuple(Loss(*key, models) for key, models in sorted(self._lost.items()))

    def take(self, state: Any, move: Move) -> Any:
        self._cause, self._by, self._turn = OTHER, None, state.turn
        state = move.action(state, self, **move.args)
        self.tally(state)
        return state

    def blame(self, cause: str | None, by: str | None = None) -> None:
        self._cause, self._by = cause, by
        if not self.contact and cause in (SHOOTING, ASSAULTS):
            self.contact = max(1, self._turn)

    def tally(self, state: Any) -> None:
        if state.units is self._units:
            return
        before, self._units = self._units, state.units
        was, self._standing = self._standing, sum([len(unit.models) for unit in state.units])
        if self._standing == was or not (self._cause and state.turn):
            return
        had = {unit.name: len(unit.models) for unit in before}
        for unit in state.units:
            if (gone := had.get(unit.name, 0) - len(unit.models)) > 0:
                key = self._cause, unit.side, unit.side == self._by
                self._lost[key] = self._lost.get(key, 0) + gone
