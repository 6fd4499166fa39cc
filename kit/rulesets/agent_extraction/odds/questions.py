"""Agent Extraction's exact odds."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from kit.analysis.odds import Odds
from kit.analysis.questions import last_turn, question
from kit.rulesets.agent_extraction.odds import plans, pools
from kit.rulesets.agent_extraction.rules.boarding import Crew, Pool, Result
from kit.rulesets.agent_extraction.settings import MOST_TURNS, ExtractionSettings

MOST_ATTEMPTS = 20
Turn = Annotated[int, Field(ge=1, le=MOST_TURNS)]


class ExtractionOdds:
    """The exact questions, offered as `scenario.odds`."""

    def __init__(self, settings: ExtractionSettings) -> None:
        self._settings = settings

    @question
    def boarding(self, assault: Pool, defence: Pool, crew: Crew) -> Odds[Result]:
        """One attempt, with so many assault and anti-boarding dice, on a ship with `crew` Crew Points."""
        return pools.results(self._settings, assault, defence, crew)

    def game_length(self) -> Odds[int]:
        """The chance that each turn is the last."""
        return last_turn(self._settings.length)

    @question
    def margin(
        self,
        attempts: Annotated[Sequence[tuple[Turn, Pool, Pool]], Field(max_length=MOST_ATTEMPTS)],
        shunt: Turn | None = None,
    ) -> Odds[int]:
        """The attacker's lead from the mission alone. Each attempt is (turn, assault dice, anti-boarding dice)."""
        return plans.margin(self._settings, [plans.Attempt(*attempt) for attempt in attempts], shunt)
