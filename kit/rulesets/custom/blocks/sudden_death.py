"""A count that ends the game early."""

from collections.abc import Iterable

from kit.core import words
from kit.rulesets.custom.parts.block import BOTH, Plan, Question, Ref, Want
from kit.rulesets.custom.parts.counts import TESTS, Counted
from kit.rulesets.custom.parts.moments import EACH_TURN, OWN_END, TURN_END
from kit.rulesets.custom.parts.slots import Word, choice, reference
from kit.rulesets.custom.state import Battle, Step

AT_ONCE, EITHER, DECISIVE = "at-once", "either", 10
THEN = {"score": "the score decides", "wins": "that side wins", "loses": "that side loses"}


def decided(mission: Plan, sides: list[str], then: str) -> str:
    """The winner, when these sides meet a rule that ends the game. If both do, the score decides."""
    if then == "score" or len(sides) != 1:
        return ""
    return sides[0] if then == "wins" else mission.enemy(sides[0])


class SuddenDeath(Counted):
    """The game ends as soon as a count passes its test, for one side or for both."""

    kind, heading, topic, rank, most = "sudden_death", "Sudden death", "End", 2, 8
    asked_as = "sudden death, ends early, wins at once, instant win, wiped out"
    when: str = choice("When", {**EACH_TURN, AT_ONCE: "at any moment"})
    side: Word = reference("Who", "side", EITHER, {EITHER: "either side", BOTH: "each side"})
    test: str = choice("How it counts", {test: told for test, told in TESTS.items() if test != "each"})
    then: str = choice("Then", THEN)

    def wording(self, mission: Plan) -> str:
        return f"{self.timing()}, the game ends if {{side}} has {self.counted()}. Then {{then}}."

    def cause(self, mission: Plan) -> str:
        """How it ends a game, in a short phrase."""
        who = {EITHER: "a side", BOTH: "each side"}.get(self.side) or mission.called(self.side)
        test, what = (self.slot(mission, name).shown for name in ("test", "what"))
        amount = test if self.test in ("most", "all") else f"{test} {self.number:g}"
        none = self.test == "at-most" and not self.number and not self.percent
        return words.capital(f"{who} had {'no' if none else amount} {what}")

    def lets(self, side: str, do: str) -> bool:
        return do == "end" or super().lets(side, do)

    def rewards(self, mission: Plan, side: str) -> bool:
        subject = side if self.then == "wins" else mission.enemy(side)
        return self.then != "score" and self.side in (EITHER, subject)

    def _judged(self, mission: Plan, state: Battle, ref: Ref, sides: Iterable[str]) -> Battle:
        counts = {
            side: self.met(mission, state, side) for side in (mission.sides if self.side == BOTH else sides)
        }
        met = [side for side, (times, _) in counts.items() if times]
        if state.ending or len(met) < (2 if self.side == BOTH else 1):
            return state
        told = " ".join(f"{side.title()}. {self.reason(counts[side][1])}." for side in met)
        ref.say(f"Sudden death. {told}", mission.rule(self))
        return state.ended(words.capital(self.heading), mission.rule(self), decided(mission, met, self.then))

    def _due(self, mission: Plan, state: Battle, step: Step) -> tuple[str, ...]:
        """A real table is not watched, so there "at once" is asked about as each turn ends."""
        if self.when == AT_ONCE and state.real_table and step.moment in (OWN_END, TURN_END):
            return mission.each(self.side)
        return self.acting(mission, state, step)

    def questions(self, mission: Plan, state: Battle, step: Step) -> Iterable[Question]:
        sides = self._due(mission, state, step)
        return self.asks(mission, state, mission.sides if sides and self.side == BOTH else sides)

    def happen(self, mission: Plan, state: Battle, ref: Ref, step: Step) -> Battle:
        sides = self._due(mission, state, step)
        return self._judged(mission, state, ref, sides) if sides else state

    def settle(self, mission: Plan, state: Battle, ref: Ref) -> Battle:
        watched = not state.real_table or self.what in ("passed", "scored")
        if self.when != AT_ONCE or state.phase != "play" or not watched:
            return state
        return self._judged(mission, state, ref, mission.each(self.side))

    def wants(self, mission: Plan, view: Battle, side: str) -> Iterable[Want]:
        if self.then == "score" or self.side not in (EITHER, side):
            return ()
        return self.pursuit(mission, view, side, DECISIVE if self.then == "wins" else -DECISIVE)
