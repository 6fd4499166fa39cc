"""One exact question, and the What if panel that asks it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from kit.authoring import Answer, Frozen, Odds, WhatIf, asks_for, number, question, words

from .rules import BeaconSettings, lights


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


class WhatIfState(Frozen):
    held: int = number("Turns held", 0, 12)


def worth(settings: BeaconSettings, situation: WhatIfState) -> Answer:
    odds = BeaconOdds(settings).signals(situation.held)
    told = (
        f"Holding the beacon for {words.count(situation.held, 'turn')} scores {odds.mean:.1f} VP on average."
    )
    return Answer(None, (told,), odds.bars(), "Exact.", asks_for(WhatIfState, dict(situation)))


WHAT_IF = WhatIf(
    start=lambda settings, example: WhatIfState(held=settings.turns),
    from_game=lambda situation, view: WhatIfState(held=view.turn),
    drag=lambda settings, situation, handle, to, model: situation,  # its answer has no table to drag on
    questions={"What is holding it worth?": worth},
)
