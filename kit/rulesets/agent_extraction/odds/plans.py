"""The whole scenario, exactly: what a plan of attempts does to the margin."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from kit.analysis.odds import Odds
from kit.rules.dice import Dice
from kit.rulesets.agent_extraction.odds import pools
from kit.rulesets.agent_extraction.rules import scoring
from kit.rulesets.agent_extraction.rules.ships import Fate
from kit.rulesets.agent_extraction.settings import ExtractionSettings
from kit.rulesets.agent_extraction.state import Booking, Mission


class Attempt(NamedTuple):
    turn: int
    assault: int
    defence: int


class _History(NamedTuple):
    """One way that the game has gone so far."""

    mission: Mission
    paid: tuple[Booking, ...] = ()
    over: bool = False


def margin(settings: ExtractionSettings, attempts: Sequence[Attempt], shunt: int | None = None) -> Odds[int]:
    """The margin from a plan. Attempts stop at a success, the game's end, or after the carrier shunts out."""
    histories = Odds([(_History(Mission()), 1.0)])
    for turn in range(1, settings.last_turn + 1):
        for attempt in attempts:
            if attempt.turn == turn and (shunt is None or turn <= shunt):
                histories = Odds(_tried(histories, pools.success(settings, attempt.assault, attempt.defence)))
        carrier: Fate = "in play" if shunt is None or turn < shunt else "shunted out"
        histories = histories.then(partial(_end_phase, settings, turn, carrier))
    margins = ((scoring.margin(settings, history.paid), p) for history, p in histories.items())
    return Odds(margins, "Attacker's Battle Log less the defender's")


def _tried(histories: Odds[_History], chance: float) -> Iterator[tuple[_History, float]]:
    for history, p in histories.items():
        for success, q in ((True, chance), (False, 1 - chance)):
            mission = history.mission if history.over else history.mission.after_attempt(success)
            yield history._replace(mission=mission), p * q


def _end_phase(
    settings: ExtractionSettings, turn: int, carrier: Fate, history: _History, dice: Dice
) -> _History:
    if history.over:
        return history
    over = settings.length.ends(turn, dice)
    mission, due = scoring.end_phase(settings, history.mission, turn, carrier, over)
    return _History(mission, history.paid + due, over)


class Stakes(NamedTuple):
    """The margin after one attempt that works, one that fails, and none."""

    won: int
    lost: int
    still: int

    def mean(self, chance: float) -> float:
        return chance * self.won + (1 - chance) * self.lost

    def pays(self, chance: float) -> bool:
        return self.mean(chance) > self.still + 1e-9

    @property
    def break_even(self) -> float | None:
        """The chance above which trying beats sitting still, unless the dice make no difference to that."""
        if self.lost <= self.still < self.won:
            return (self.still - self.lost) / (self.won - self.lost)
        return None


@lru_cache(maxsize=256)
def stakes(settings: ExtractionSettings) -> Stakes:
    missions = (Mission().after_attempt(True), Mission().after_attempt(False), Mission())
    due = (scoring.end_phase(settings, mission, 1, "in play", last=True)[1] for mission in missions)
    return Stakes(*(scoring.margin(settings, bookings) for bookings in due))
