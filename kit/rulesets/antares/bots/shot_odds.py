"""The odds of a shot by the kit's own model."""

from typing import Any

from kit.analysis.odds import Odds
from kit.analysis.questions import exact
from kit.rules.actions import Move
from kit.rules.dice import Dice, Die
from kit.rules.geometry import Point
from kit.rules.referee import SilentReferee
from kit.rulesets.antares.bots import fighting
from kit.rulesets.antares.odds.casualties import casualties
from kit.rulesets.antares.rules.base_game import SAVES
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement


class _CountingHits:
    """Dice that pass every save, and count them: there is one for each hit."""

    def __init__(self, dice: Dice) -> None:
        self._dice, self.hits = dice, 0

    def roll(self, die: Die, count: int, why: str, kind: str = "", by: str = "", good: str = "") -> int:
        if kind != SAVES:
            return self._dice.roll(die, count, why, kind, by, good)
        self.hits += count
        return count

    def bearing(self, why: str, origin: Point) -> float:
        return self._dice.bearing(why, origin)


def models_shot(settings: AntaresSettings, view: Engagement[Any], shot: Move) -> Odds[int]:
    """The models that the target of an `open_fire` move loses."""
    target = view.unit(shot.args["target"])
    save = fighting.save_of(settings, view, target, settings.gun(view.unit(shot.args["unit"])).sv)

    def hits(dice: Dice) -> int:
        counting = _CountingHits(dice)
        shot.action(view, SilentReferee(settings, counting), **shot.args)
        return counting.hits

    return Odds(
        (lost, p * q)
        for taken, p in exact(hits).items()
        for lost, q in casualties(taken, len(target.models), save).items()
    )
