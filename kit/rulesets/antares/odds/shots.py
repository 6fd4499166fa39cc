"""The odds of a shot by the kit's own model."""

from typing import Any

from kit.analysis.odds import Odds
from kit.analysis.questions import exact
from kit.rules.actions import Move
from kit.rules.dice import Dice
from kit.rules.referee import SilentReferee
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement


def models_shot(settings: AntaresSettings, view: Engagement[Any], shot: Move) -> Odds[int]:
    """The models that the target of an `open_fire` move loses."""
    target = shot.args["target"]

    def lost(dice: Dice) -> int:
        after = shot.action(view, SilentReferee(settings, dice), **shot.args)
        return len(view.unit(target).models) - len(after.unit(target).models)

    return exact(lost)
