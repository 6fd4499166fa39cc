"""One exact question, and the What if panel that asks it."""

from dataclasses import dataclass
from typing import Annotated

from kit.rulesets.beacon.rules import BeaconSettings, lights
from pydantic import Field

from kit.analysis.odds import Odds
from kit.analysis.questions import question
from kit.rules import words
from kit.rules.frozen import Frozen
from kit.rules.prompts import asks_for
from kit.rules.settings import number
from kit.rules.what_if import Answer, WhatIf


@dataclass(frozen=True)
class BeaconOdds:
    settings: BeaconSettings

    @question
    def signals(self, turns: Annotated[int, Field(ge=0, le=12)]) -> Odds[int]:
        """The VP for holding the beacon for so many turns."""
        odds = Odds([(0, 1.0)], "VP scored")
        for _ in range(turns):
            odds = odds.then(lambda vp, dice: vp + lights(self.settings, dice))
        return odds


class Trial(Frozen):
    held: int = number("Turns held", 0, 12)


def worth(settings: BeaconSettings, trial: Trial) -> Answer:
    odds = BeaconOdds(settings).signals(trial.held)
    told = f"Holding the beacon for {words.count(trial.held, 'turn')} scores {odds.mean:.1f} VP on average."
    return Answer(None, (told,), odds.bars(), "Exact.", asks_for(Trial, dict(trial)))


WHAT_IF = WhatIf(
    start=lambda settings, example: Trial(held=settings.turns),
    from_game=lambda trial, view: Trial(held=view.turn),
    drag=lambda settings, trial, grip, to, model: trial,  # its answer has no table to drag on
    questions={"What is holding it worth?": worth},
)
